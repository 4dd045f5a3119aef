extends: convolution
meaning: |
  out starts as bias[m]. For each position i of x and each tap k, along every axis:

      out[b, first + m, i * stride - padding + k * dilation] += x[b, c, i] * weight[c, m, k]

  What falls outside out is dropped, and output_padding makes out longer at the
  end. Channels and filters are split into consecutive groups; first is the
  first filter of the group of channel c.
reference: opcheck.reference.images:conv_transpose
where:
  - 0 <= output_padding < max(stride, dilation)
