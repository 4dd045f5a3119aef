op: sequence_expand
edges: true
cases:
- name: paddle_dense_x
  inputs:
    x:
      shape: [3, 1]
      data:
      - [0.0]
      - [0.1]
      - [0.2]
    y:
      shape: [8, 1]
      lod:
        lengths:
        - [1, 3, 4]
      data:
      - [0.949]
      - [0.36]
      - [0.725]
      - [-0.963]
      - [0.074]
      - [-0.3]
      - [-0.862]
      - [0.81]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [8, 1]
        data:
        - [0.0]
        - [0.1]
        - [0.1]
        - [0.1]
        - [0.2]
        - [0.2]
        - [0.2]
        - [0.2]
    cotangents:
      out:
        shape: [8, 1]
        data:
        - [0.291]
        - [-0.946]
        - [0.069]
        - [-0.074]
        - [0.357]
        - [-0.072]
        - [0.113]
        - [0.171]
    grads:
      x:
        shape: [3, 1]
        data:
        - [0.291]
        - [-0.951]
        - [0.569]
- name: paddle_whole_sequences_outer_level
  attrs: {ref_level: 0}
  inputs:
    x:
      shape: [5, 1]
      lod:
        lengths:
        - [2, 3]
      data:
      - [-0.143]
      - [0.092]
      - [0.054]
      - [-0.998]
      - [-0.283]
    y:
      shape: [13, 1]
      lod:
        lengths:
        - [2, 3]
        - [2, 2, 3, 3, 3]
      data:
      - [0.808]
      - [0.687]
      - [0.424]
      - [-0.679]
      - [-0.373]
      - [0.047]
      - [-0.525]
      - [-0.561]
      - [-0.246]
      - [0.568]
      - [0.441]
      - [-0.764]
      - [0.625]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [13, 1]
        lod:
          lengths:
          - [2, 2, 3, 3, 3]
        data:
        - [-0.143]
        - [0.092]
        - [-0.143]
        - [0.092]
        - [0.054]
        - [-0.998]
        - [-0.283]
        - [0.054]
        - [-0.998]
        - [-0.283]
        - [0.054]
        - [-0.998]
        - [-0.283]
    cotangents:
      out:
        shape: [13, 1]
        lod:
          lengths:
          - [2, 2, 3, 3, 3]
        data:
        - [-0.067]
        - [-0.071]
        - [0.53]
        - [0.668]
        - [-0.802]
        - [-0.623]
        - [0.355]
        - [0.719]
        - [-0.568]
        - [-0.79]
        - [-0.866]
        - [-0.451]
        - [0.126]
    grads:
      x:
        shape: [5, 1]
        lod:
          lengths:
          - [2, 3]
        data:
        - [0.463]
        - [0.5970000000000001]
        - [-0.9490000000000001]
        - [-1.642]
        - [-0.30900000000000005]
- name: paddle_matrix_rows
  attrs: {ref_level: 0}
  inputs:
    x:
      shape: [1, 2, 2]
      lod:
        lengths:
        - [1]
      data:
      - - [0.04, -0.857]
        - [-0.141, 0.269]
    y:
      shape: [2, 2, 2]
      lod:
        lengths:
        - [2]
        - [1, 1]
      data:
      - - [0.578, 0.868]
        - [-0.104, 0.253]
      - - [-0.854, -0.997]
        - [0.994, -0.454]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [2, 2, 2]
        lod:
          lengths:
          - [1, 1]
        data:
        - - [0.04, -0.857]
          - [-0.141, 0.269]
        - - [0.04, -0.857]
          - [-0.141, 0.269]
    cotangents:
      out:
        shape: [2, 2, 2]
        lod:
          lengths:
          - [1, 1]
        data:
        - - [-0.102, -0.236]
          - [-0.564, -0.244]
        - - [-0.333, -0.05]
          - [-0.955, 0.401]
    grads:
      x:
        shape: [1, 2, 2]
        lod:
          lengths:
          - [1]
        data:
        - - [-0.435, -0.286]
          - [-1.519, 0.15700000000000003]
- name: paddle_zero_count_middle
  inputs:
    x:
      shape: [4, 1]
      lod:
        lengths:
        - [1, 1, 1, 1]
      data:
      - [-0.022]
      - [-0.303]
      - [-0.704]
      - [0.292]
    y:
      shape: [6, 1]
      lod:
        lengths:
        - [2, 2, 0, 2]
      data:
      - [0.827]
      - [-0.107]
      - [-0.433]
      - [0.671]
      - [-0.745]
      - [0.805]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [6, 1]
        lod:
          lengths:
          - [1, 1, 1, 1, 1, 1]
        data:
        - [-0.022]
        - [-0.022]
        - [-0.303]
        - [-0.303]
        - [0.292]
        - [0.292]
    cotangents:
      out:
        shape: [6, 1]
        lod:
          lengths:
          - [1, 1, 1, 1, 1, 1]
        data:
        - [0.291]
        - [-0.214]
        - [0.756]
        - [0.832]
        - [-0.813]
        - [-0.626]
    grads:
      x:
        shape: [4, 1]
        lod:
          lengths:
          - [1, 1, 1, 1]
        data:
        - [0.07699999999999999]
        - [1.588]
        - [0.0]
        - [-1.439]
- name: paddle_counts_all_one
  inputs:
    x:
      shape: [5, 2]
      lod:
        lengths:
        - [2, 3]
      data:
      - [0.1, 0.3]
      - [0.2, 0.15]
      - [0.25, 0.2]
      - [0.15, 0.25]
      - [0.1, 0.3]
    y:
      shape: [2, 1]
      lod:
        lengths:
        - [1, 1]
        - [1, 1]
      data:
      - [-0.839]
      - [0.17]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [5, 2]
        lod:
          lengths:
          - [2, 3]
        data:
        - [0.1, 0.3]
        - [0.2, 0.15]
        - [0.25, 0.2]
        - [0.15, 0.25]
        - [0.1, 0.3]
    cotangents:
      out:
        shape: [5, 2]
        lod:
          lengths:
          - [2, 3]
        data:
        - [-0.803, -0.75]
        - [0.424, -0.749]
        - [0.294, 0.404]
        - [0.157, 0.083]
        - [0.723, -0.898]
    grads:
      x:
        shape: [5, 2]
        lod:
          lengths:
          - [2, 3]
        data:
        - [-0.803, -0.75]
        - [0.424, -0.749]
        - [0.294, 0.404]
        - [0.157, 0.083]
        - [0.723, -0.898]
- name: paddle_dense_x_outer_level
  attrs: {ref_level: 0}
  inputs:
    x:
      shape: [2, 2]
      data:
      - [0.813, -0.424]
      - [-0.453, 0.113]
    y:
      shape: [7, 1]
      lod:
        lengths:
        - [2, 3]
        - [1, 2, 1, 1, 2]
      data:
      - [0.882]
      - [-0.917]
      - [-0.457]
      - [-0.402]
      - [-0.128]
      - [-0.089]
      - [0.364]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [5, 2]
        data:
        - [0.813, -0.424]
        - [0.813, -0.424]
        - [-0.453, 0.113]
        - [-0.453, 0.113]
        - [-0.453, 0.113]
    cotangents:
      out:
        shape: [5, 2]
        data:
        - [-0.024, 0.559]
        - [-0.458, -0.619]
        - [-0.144, -0.11]
        - [-0.621, 0.903]
        - [-0.839, -0.537]
    grads:
      x:
        shape: [2, 2]
        data:
        - [-0.48200000000000004, -0.05999999999999994]
        - [-1.604, 0.256]
- name: paddle_inner_level
  attrs: {ref_level: 1}
  inputs:
    x:
      shape: [5, 2]
      lod:
        lengths:
        - [2, 1, 2]
      data:
      - [0.724, -0.741]
      - [-0.878, 0.061]
      - [0.036, 0.257]
      - [-0.45, -0.818]
      - [-0.271, 0.706]
    y:
      shape: [6, 1]
      lod:
        lengths:
        - [1, 2]
        - [2, 3, 1]
      data:
      - [-0.183]
      - [-0.54]
      - [0.611]
      - [0.909]
      - [-0.98]
      - [-0.107]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [9, 2]
        lod:
          lengths:
          - [2, 2, 1, 1, 1, 2]
        data:
        - [0.724, -0.741]
        - [-0.878, 0.061]
        - [0.724, -0.741]
        - [-0.878, 0.061]
        - [0.036, 0.257]
        - [0.036, 0.257]
        - [0.036, 0.257]
        - [-0.45, -0.818]
        - [-0.271, 0.706]
    cotangents:
      out:
        shape: [9, 2]
        lod:
          lengths:
          - [2, 2, 1, 1, 1, 2]
        data:
        - [0.999, -0.695]
        - [-0.205, -0.9]
        - [0.301, 0.816]
        - [-0.909, 0.545]
        - [-0.865, -0.199]
        - [-0.313, 0.373]
        - [-0.711, -0.97]
        - [0.258, 0.412]
        - [-0.576, -0.989]
    grads:
      x:
        shape: [5, 2]
        lod:
          lengths:
          - [2, 1, 2]
        data:
        - [1.3, 0.121]
        - [-1.114, -0.355]
        - [-1.8889999999999998, -0.796]
        - [0.258, 0.412]
        - [-0.576, -0.989]
- name: paddle_zero_count_first
  attrs: {ref_level: -1}
  inputs:
    x:
      shape: [5, 2]
      lod:
        lengths:
        - [1, 2, 2]
      data:
      - [-0.398, 0.503]
      - [0.344, 0.428]
      - [0.312, 0.478]
      - [-0.354, -0.958]
      - [-0.722, -0.111]
    y:
      shape: [3, 1]
      lod:
        lengths:
        - [2, 1]
        - [0, 2, 1]
      data:
      - [-0.352]
      - [0.259]
      - [0.384]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [6, 2]
        lod:
          lengths:
          - [2, 2, 2]
        data:
        - [0.344, 0.428]
        - [0.312, 0.478]
        - [0.344, 0.428]
        - [0.312, 0.478]
        - [-0.354, -0.958]
        - [-0.722, -0.111]
    cotangents:
      out:
        shape: [6, 2]
        lod:
          lengths:
          - [2, 2, 2]
        data:
        - [-0.274, -0.967]
        - [0.309, -0.34]
        - [-0.253, -0.867]
        - [0.738, -0.708]
        - [-0.937, -0.483]
        - [0.115, 0.448]
    grads:
      x:
        shape: [5, 2]
        lod:
          lengths:
          - [1, 2, 2]
        data:
        - [0.0, 0.0]
        - [-0.527, -1.834]
        - [1.047, -1.048]
        - [-0.937, -0.483]
        - [0.115, 0.448]
- name: paddle_dense_x_zero_count_last
  attrs: {ref_level: 0}
  inputs:
    x:
      shape: [3, 3]
      data:
      - [0.32, -0.162, 0.856]
      - [0.425, -0.333, -0.554]
      - [0.15, -0.89, 0.325]
    y:
      shape: [5, 1]
      lod:
        lengths:
        - [2, 3, 0]
      data:
      - [-0.225]
      - [0.181]
      - [0.541]
      - [0.334]
      - [-0.011]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [5, 3]
        data:
        - [0.32, -0.162, 0.856]
        - [0.32, -0.162, 0.856]
        - [0.425, -0.333, -0.554]
        - [0.425, -0.333, -0.554]
        - [0.425, -0.333, -0.554]
    cotangents:
      out:
        shape: [5, 3]
        data:
        - [0.536, -0.585, -0.37]
        - [-0.985, 0.907, -0.889]
        - [-0.787, 0.27, 0.46]
        - [0.476, -0.791, 0.024]
        - [0.987, 0.015, -0.612]
    grads:
      x:
        shape: [3, 3]
        data:
        - [-0.44899999999999995, 0.32200000000000006, -1.259]
        - [0.6759999999999999, -0.506, -0.12799999999999995]
        - [0.0, 0.0, 0.0]
- name: paddle_empty_x_first_and_last
  inputs:
    x:
      shape: [2, 2]
      lod:
        lengths:
        - [0, 2, 0]
      data:
      - [-0.865, -0.809]
      - [-0.509, -0.607]
    y:
      shape: [5, 1]
      lod:
        lengths:
        - [2, 2, 1]
      data:
      - [-0.188]
      - [-0.928]
      - [0.102]
      - [-0.332]
      - [-0.185]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [4, 2]
        lod:
          lengths:
          - [0, 0, 2, 2, 0]
        data:
        - [-0.865, -0.809]
        - [-0.509, -0.607]
        - [-0.865, -0.809]
        - [-0.509, -0.607]
    cotangents:
      out:
        shape: [4, 2]
        lod:
          lengths:
          - [0, 0, 2, 2, 0]
        data:
        - [-0.775, 0.43]
        - [-0.647, -0.229]
        - [0.817, 0.304]
        - [0.631, -0.241]
    grads:
      x:
        shape: [2, 2]
        lod:
          lengths:
          - [0, 2, 0]
        data:
        - [0.041999999999999926, 0.734]
        - [-0.016000000000000014, -0.47]
- name: paddle_empty_x_middle
  inputs:
    x:
      shape: [3, 2]
      lod:
        lengths:
        - [2, 0, 1]
      data:
      - [-0.81, -0.021]
      - [0.294, 0.902]
      - [-0.273, -0.298]
    y:
      shape: [6, 1]
      lod:
        lengths:
        - [1, 2, 3]
      data:
      - [0.193]
      - [0.097]
      - [0.852]
      - [-0.114]
      - [0.222]
      - [-0.447]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [5, 2]
        lod:
          lengths:
          - [2, 0, 0, 1, 1, 1]
        data:
        - [-0.81, -0.021]
        - [0.294, 0.902]
        - [-0.273, -0.298]
        - [-0.273, -0.298]
        - [-0.273, -0.298]
    cotangents:
      out:
        shape: [5, 2]
        lod:
          lengths:
          - [2, 0, 0, 1, 1, 1]
        data:
        - [-0.053, 0.443]
        - [0.079, 0.821]
        - [-0.852, -0.504]
        - [-0.89, -0.433]
        - [0.685, -0.067]
    grads:
      x:
        shape: [3, 2]
        lod:
          lengths:
          - [2, 0, 1]
        data:
        - [-0.053, 0.443]
        - [0.079, 0.821]
        - [-1.057, -1.004]
- name: paddle_single_sequence
  inputs:
    x:
      shape: [3, 2]
      lod:
        lengths:
        - [3]
      data:
      - [0.861, -0.713]
      - [-0.386, -0.377]
      - [0.628, 0.955]
    y:
      shape: [2, 1]
      lod:
        lengths:
        - [2]
      data:
      - [0.872]
      - [-0.448]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [6, 2]
        lod:
          lengths:
          - [3, 3]
        data:
        - [0.861, -0.713]
        - [-0.386, -0.377]
        - [0.628, 0.955]
        - [0.861, -0.713]
        - [-0.386, -0.377]
        - [0.628, 0.955]
    cotangents:
      out:
        shape: [6, 2]
        lod:
          lengths:
          - [3, 3]
        data:
        - [-0.838, -0.064]
        - [0.431, -0.708]
        - [0.175, -0.774]
        - [0.361, 0.103]
        - [-0.614, -0.286]
        - [0.772, 0.296]
    grads:
      x:
        shape: [3, 2]
        lod:
          lengths:
          - [3]
        data:
        - [-0.477, 0.03899999999999999]
        - [-0.183, -0.994]
        - [0.9470000000000001, -0.47800000000000004]
