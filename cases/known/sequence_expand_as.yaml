op: sequence_expand_as
edges: true
cases:
- name: paddle_empty_first
  inputs:
    x:
      shape: [3, 2]
      data:
      - [-0.437, -0.206]
      - [-0.592, 0.468]
      - [-0.901, 0.269]
    y:
      shape: [5, 1]
      lod:
        lengths:
        - [0, 3, 2]
      data:
      - [0.058]
      - [0.058]
      - [0.696]
      - [-0.017]
      - [-0.465]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [5, 2]
        lod:
          lengths:
          - [0, 3, 2]
        data:
        - [-0.592, 0.468]
        - [-0.592, 0.468]
        - [-0.592, 0.468]
        - [-0.901, 0.269]
        - [-0.901, 0.269]
    cotangents:
      out:
        shape: [5, 2]
        lod:
          lengths:
          - [0, 3, 2]
        data:
        - [0.377, 0.547]
        - [-0.158, 0.13]
        - [0.209, -0.683]
        - [-0.9, -0.392]
        - [-0.626, 0.843]
    grads:
      x:
        shape: [3, 2]
        data:
        - [0.0, 0.0]
        - [0.428, -0.006000000000000005]
        - [-1.526, 0.45099999999999996]
- name: paddle_empty_middle
  inputs:
    x:
      shape: [3, 2]
      data:
      - [-0.264, -0.015]
      - [-0.187, 0.093]
      - [0.219, -0.339]
    y:
      shape: [5, 1]
      lod:
        lengths:
        - [2, 0, 3]
      data:
      - [-0.096]
      - [0.703]
      - [-0.203]
      - [0.682]
      - [0.303]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [5, 2]
        lod:
          lengths:
          - [2, 0, 3]
        data:
        - [-0.264, -0.015]
        - [-0.264, -0.015]
        - [0.219, -0.339]
        - [0.219, -0.339]
        - [0.219, -0.339]
    cotangents:
      out:
        shape: [5, 2]
        lod:
          lengths:
          - [2, 0, 3]
        data:
        - [-0.293, 0.568]
        - [-0.174, -0.789]
        - [0.434, 0.632]
        - [0.785, 0.089]
        - [-0.484, 0.285]
    grads:
      x:
        shape: [3, 2]
        data:
        - [-0.46699999999999997, -0.22100000000000009]
        - [0.0, 0.0]
        - [0.7350000000000001, 1.006]
- name: paddle_empty_last
  inputs:
    x:
      shape: [3, 2]
      data:
      - [-0.045, 0.761]
      - [0.128, 0.138]
      - [0.912, -0.402]
    y:
      shape: [4, 1]
      lod:
        lengths:
        - [3, 1, 0]
      data:
      - [0.462]
      - [0.816]
      - [0.334]
      - [0.018]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [4, 2]
        lod:
          lengths:
          - [3, 1, 0]
        data:
        - [-0.045, 0.761]
        - [-0.045, 0.761]
        - [-0.045, 0.761]
        - [0.128, 0.138]
    cotangents:
      out:
        shape: [4, 2]
        lod:
          lengths:
          - [3, 1, 0]
        data:
        - [-0.714, 0.577]
        - [0.793, -0.138]
        - [-0.666, -0.274]
        - [-0.204, -0.271]
    grads:
      x:
        shape: [3, 2]
        data:
        - [-0.587, 0.16499999999999992]
        - [-0.204, -0.271]
        - [0.0, 0.0]
- name: paddle_single_sequence
  inputs:
    x:
      shape: [1, 2]
      data:
      - [-0.42, 0.045]
    y:
      shape: [4, 1]
      lod:
        lengths:
        - [4]
      data:
      - [0.444]
      - [0.37]
      - [-0.763]
      - [-0.768]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [4, 2]
        lod:
          lengths:
          - [4]
        data:
        - [-0.42, 0.045]
        - [-0.42, 0.045]
        - [-0.42, 0.045]
        - [-0.42, 0.045]
    cotangents:
      out:
        shape: [4, 2]
        lod:
          lengths:
          - [4]
        data:
        - [-0.43, 0.416]
        - [0.917, -0.001]
        - [0.937, 0.146]
        - [-0.742, 0.54]
    grads:
      x:
        shape: [1, 2]
        data:
        - [0.6820000000000002, 1.101]
- name: paddle_one_row
  inputs:
    x:
      shape: [1, 2]
      data:
      - [0.557, -0.72]
    y:
      shape: [1, 1]
      lod:
        lengths:
        - [1]
      data:
      - [0.65]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [1, 2]
        lod:
          lengths:
          - [1]
        data:
        - [0.557, -0.72]
    cotangents:
      out:
        shape: [1, 2]
        lod:
          lengths:
          - [1]
        data:
        - [0.831, 0.673]
    grads:
      x:
        shape: [1, 2]
        data:
        - [0.831, 0.673]
- name: paddle_all_length_one
  inputs:
    x:
      shape: [3, 2]
      data:
      - [-0.614, -0.422]
      - [0.282, -0.515]
      - [-0.682, 0.662]
    y:
      shape: [3, 1]
      lod:
        lengths:
        - [1, 1, 1]
      data:
      - [-0.506]
      - [-0.943]
      - [-0.742]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [3, 2]
        lod:
          lengths:
          - [1, 1, 1]
        data:
        - [-0.614, -0.422]
        - [0.282, -0.515]
        - [-0.682, 0.662]
    cotangents:
      out:
        shape: [3, 2]
        lod:
          lengths:
          - [1, 1, 1]
        data:
        - [-0.769, -0.605]
        - [-0.17, 0.608]
        - [0.916, -0.818]
    grads:
      x:
        shape: [3, 2]
        data:
        - [-0.769, -0.605]
        - [-0.17, 0.608]
        - [0.916, -0.818]
- name: paddle_basic
  inputs:
    x:
      shape: [3, 3]
      data:
      - [-0.041, -0.214, -0.518]
      - [0.526, -0.739, 0.496]
      - [0.709, -0.531, 0.627]
    y:
      shape: [8, 1]
      lod:
        lengths:
        - [1, 3, 4]
      data:
      - [0.642]
      - [0.212]
      - [0.953]
      - [0.27]
      - [-0.174]
      - [-0.213]
      - [-0.292]
      - [0.022]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [8, 3]
        lod:
          lengths:
          - [1, 3, 4]
        data:
        - [-0.041, -0.214, -0.518]
        - [0.526, -0.739, 0.496]
        - [0.526, -0.739, 0.496]
        - [0.526, -0.739, 0.496]
        - [0.709, -0.531, 0.627]
        - [0.709, -0.531, 0.627]
        - [0.709, -0.531, 0.627]
        - [0.709, -0.531, 0.627]
    cotangents:
      out:
        shape: [8, 3]
        lod:
          lengths:
          - [1, 3, 4]
        data:
        - [-0.231, 0.176, 0.047]
        - [0.677, -0.66, -0.428]
        - [-0.743, -0.814, -0.233]
        - [0.942, -0.664, -0.942]
        - [0.111, 0.748, 0.973]
        - [-0.057, -0.464, -0.491]
        - [0.591, 0.551, 0.913]
        - [0.266, 0.683, -0.524]
    grads:
      x:
        shape: [3, 3]
        data:
        - [-0.231, 0.176, 0.047]
        - [0.876, -2.138, -1.603]
        - [0.911, 1.518, 0.871]
- name: paddle_matrix_rows
  inputs:
    x:
      shape: [2, 2, 2]
      data:
      - - [-0.267, -0.077]
        - [-0.549, 0.381]
      - - [-0.052, -0.311]
        - [0.587, -0.903]
    y:
      shape: [5, 3]
      lod:
        lengths:
        - [2, 3]
      data:
      - [0.189, 0.803, 0.714]
      - [0.317, 0.2, -0.938]
      - [0.104, 0.578, 0.317]
      - [-0.317, 0.092, -0.599]
      - [-0.421, -0.531, -0.747]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [5, 2, 2]
        lod:
          lengths:
          - [2, 3]
        data:
        - - [-0.267, -0.077]
          - [-0.549, 0.381]
        - - [-0.267, -0.077]
          - [-0.549, 0.381]
        - - [-0.052, -0.311]
          - [0.587, -0.903]
        - - [-0.052, -0.311]
          - [0.587, -0.903]
        - - [-0.052, -0.311]
          - [0.587, -0.903]
    cotangents:
      out:
        shape: [5, 2, 2]
        lod:
          lengths:
          - [2, 3]
        data:
        - - [-0.326, -0.973]
          - [0.446, 0.463]
        - - [-0.086, 0.051]
          - [-0.205, 0.298]
        - - [0.964, 0.819]
          - [0.574, 0.111]
        - - [-0.9, -0.796]
          - [0.094, 0.61]
        - - [0.232, 0.508]
          - [-0.988, 0.326]
    grads:
      x:
        shape: [2, 2, 2]
        data:
        - - [-0.41200000000000003, -0.9219999999999999]
          - [0.24100000000000002, 0.761]
        - - [0.29599999999999993, 0.5309999999999999]
          - [-0.32000000000000006, 1.047]
- name: paddle_ragged_x
  inputs:
    x:
      shape: [3, 2]
      lod:
        lengths:
        - [2, 1]
      data:
      - [-0.056, 0.283]
      - [-0.095, 0.85]
      - [-0.284, -0.944]
    y:
      shape: [6, 1]
      lod:
        lengths:
        - [2, 1, 3]
      data:
      - [0.863]
      - [0.883]
      - [-0.679]
      - [-0.927]
      - [0.418]
      - [-0.052]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [6, 2]
        lod:
          lengths:
          - [2, 1, 3]
        data:
        - [-0.056, 0.283]
        - [-0.056, 0.283]
        - [-0.095, 0.85]
        - [-0.284, -0.944]
        - [-0.284, -0.944]
        - [-0.284, -0.944]
    cotangents:
      out:
        shape: [6, 2]
        lod:
          lengths:
          - [2, 1, 3]
        data:
        - [0.565, -0.631]
        - [0.583, 0.3]
        - [0.139, -0.448]
        - [-0.803, -0.527]
        - [0.465, 0.556]
        - [0.976, -0.687]
    grads:
      x:
        shape: [3, 2]
        lod:
          lengths:
          - [2, 1]
        data:
        - [1.148, -0.331]
        - [0.139, -0.448]
        - [0.6379999999999999, -0.658]
