op: sequence_slice
edges: true
cases:
- name: paddle_basic
  inputs:
    x:
      shape: [9, 3]
      lod:
        lengths:
        - [3, 4, 2]
      data:
      - [-0.869, 0.458, 0.398]
      - [-0.018, -0.544, 0.781]
      - [-0.73, -0.433, -0.347]
      - [-0.712, -0.69, 0.805]
      - [-0.171, 0.341, -0.066]
      - [-0.874, -0.882, 0.106]
      - [-0.757, -0.455, -0.349]
      - [0.939, 0.771, 0.926]
      - [0.125, -0.591, -0.221]
    offset:
      shape: [3]
      dtype: int64
      data: [1, 2, 0]
    length:
      shape: [3]
      dtype: int64
      data: [2, 1, 1]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [4, 3]
        lod:
          lengths:
          - [2, 1, 1]
        data:
        - [-0.018, -0.544, 0.781]
        - [-0.73, -0.433, -0.347]
        - [-0.874, -0.882, 0.106]
        - [0.939, 0.771, 0.926]
    cotangents:
      out:
        shape: [4, 3]
        lod:
          lengths:
          - [2, 1, 1]
        data:
        - [-0.054, -0.484, 0.093]
        - [-0.344, 0.841, -0.817]
        - [0.845, -0.78, 0.743]
        - [-0.21, 0.745, 0.827]
    grads:
      x:
        shape: [9, 3]
        lod:
          lengths:
          - [3, 4, 2]
        data:
        - [0.0, 0.0, 0.0]
        - [-0.054, -0.484, 0.093]
        - [-0.344, 0.841, -0.817]
        - [0.0, 0.0, 0.0]
        - [0.0, 0.0, 0.0]
        - [0.845, -0.78, 0.743]
        - [0.0, 0.0, 0.0]
        - [-0.21, 0.745, 0.827]
        - [0.0, 0.0, 0.0]
- name: paddle_everything
  inputs:
    x:
      shape: [5, 2]
      lod:
        lengths:
        - [2, 3]
      data:
      - [0.79, -0.122]
      - [-0.516, -0.729]
      - [-0.412, -0.253]
      - [-0.876, 0.099]
      - [0.346, -0.521]
    offset:
      shape: [2]
      dtype: int64
      data: [0, 0]
    length:
      shape: [2]
      dtype: int64
      data: [2, 3]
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
        - [0.79, -0.122]
        - [-0.516, -0.729]
        - [-0.412, -0.253]
        - [-0.876, 0.099]
        - [0.346, -0.521]
    cotangents:
      out:
        shape: [5, 2]
        lod:
          lengths:
          - [2, 3]
        data:
        - [0.463, 0.715]
        - [-0.895, 0.131]
        - [-0.911, 0.876]
        - [0.442, 0.892]
        - [0.896, -0.261]
    grads:
      x:
        shape: [5, 2]
        lod:
          lengths:
          - [2, 3]
        data:
        - [0.463, 0.715]
        - [-0.895, 0.131]
        - [-0.911, 0.876]
        - [0.442, 0.892]
        - [0.896, -0.261]
- name: paddle_zero_length
  inputs:
    x:
      shape: [8, 2]
      lod:
        lengths:
        - [3, 2, 3]
      data:
      - [0.442, -0.782]
      - [-0.494, 0.592]
      - [0.151, 0.785]
      - [0.146, 0.077]
      - [0.099, -0.026]
      - [-0.088, 0.275]
      - [0.578, 0.481]
      - [0.647, -0.571]
    offset:
      shape: [3]
      dtype: int64
      data: [0, 1, 1]
    length:
      shape: [3]
      dtype: int64
      data: [2, 0, 2]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [4, 2]
        lod:
          lengths:
          - [2, 0, 2]
        data:
        - [0.442, -0.782]
        - [-0.494, 0.592]
        - [0.578, 0.481]
        - [0.647, -0.571]
    cotangents:
      out:
        shape: [4, 2]
        lod:
          lengths:
          - [2, 0, 2]
        data:
        - [-0.987, -0.655]
        - [0.214, 0.057]
        - [0.065, -0.725]
        - [0.42, -0.254]
    grads:
      x:
        shape: [8, 2]
        lod:
          lengths:
          - [3, 2, 3]
        data:
        - [-0.987, -0.655]
        - [0.214, 0.057]
        - [0.0, 0.0]
        - [0.0, 0.0]
        - [0.0, 0.0]
        - [0.0, 0.0]
        - [0.065, -0.725]
        - [0.42, -0.254]
- name: paddle_empty_first
  inputs:
    x:
      shape: [5, 2]
      lod:
        lengths:
        - [0, 3, 2]
      data:
      - [-0.406, -0.966]
      - [-0.128, 0.004]
      - [0.83, 0.99]
      - [0.533, -0.032]
      - [0.297, -0.436]
    offset:
      shape: [3]
      dtype: int64
      data: [0, 1, 1]
    length:
      shape: [3]
      dtype: int64
      data: [0, 2, 1]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [3, 2]
        lod:
          lengths:
          - [0, 2, 1]
        data:
        - [-0.128, 0.004]
        - [0.83, 0.99]
        - [0.297, -0.436]
    cotangents:
      out:
        shape: [3, 2]
        lod:
          lengths:
          - [0, 2, 1]
        data:
        - [-0.188, -0.899]
        - [0.893, 0.931]
        - [-0.751, 0.032]
    grads:
      x:
        shape: [5, 2]
        lod:
          lengths:
          - [0, 3, 2]
        data:
        - [0.0, 0.0]
        - [-0.188, -0.899]
        - [0.893, 0.931]
        - [0.0, 0.0]
        - [-0.751, 0.032]
- name: paddle_empty_middle
  inputs:
    x:
      shape: [5, 2]
      lod:
        lengths:
        - [2, 0, 3]
      data:
      - [-0.108, 0.569]
      - [-0.082, -0.528]
      - [-0.504, 0.24]
      - [0.099, -0.904]
      - [0.388, -0.852]
    offset:
      shape: [3]
      dtype: int64
      data: [1, 0, 0]
    length:
      shape: [3]
      dtype: int64
      data: [1, 0, 2]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [3, 2]
        lod:
          lengths:
          - [1, 0, 2]
        data:
        - [-0.082, -0.528]
        - [-0.504, 0.24]
        - [0.099, -0.904]
    cotangents:
      out:
        shape: [3, 2]
        lod:
          lengths:
          - [1, 0, 2]
        data:
        - [-0.752, -0.881]
        - [0.651, -0.58]
        - [-0.73, 0.568]
    grads:
      x:
        shape: [5, 2]
        lod:
          lengths:
          - [2, 0, 3]
        data:
        - [0.0, 0.0]
        - [-0.752, -0.881]
        - [0.651, -0.58]
        - [-0.73, 0.568]
        - [0.0, 0.0]
- name: paddle_empty_last
  inputs:
    x:
      shape: [4, 2]
      lod:
        lengths:
        - [3, 1, 0]
      data:
      - [-0.83, 0.494]
      - [0.998, 0.883]
      - [-0.427, 0.348]
      - [-0.291, -0.018]
    offset:
      shape: [3]
      dtype: int64
      data: [2, 0, 0]
    length:
      shape: [3]
      dtype: int64
      data: [1, 1, 0]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [2, 2]
        lod:
          lengths:
          - [1, 1, 0]
        data:
        - [-0.427, 0.348]
        - [-0.291, -0.018]
    cotangents:
      out:
        shape: [2, 2]
        lod:
          lengths:
          - [1, 1, 0]
        data:
        - [0.499, -0.461]
        - [-0.086, -0.461]
    grads:
      x:
        shape: [4, 2]
        lod:
          lengths:
          - [3, 1, 0]
        data:
        - [0.0, 0.0]
        - [0.0, 0.0]
        - [0.499, -0.461]
        - [-0.086, -0.461]
- name: paddle_single_sequence
  inputs:
    x:
      shape: [5, 2]
      lod:
        lengths:
        - [5]
      data:
      - [-0.435, -0.758]
      - [-0.194, -0.861]
      - [0.261, -0.032]
      - [0.941, -0.934]
      - [-0.136, 0.684]
    offset:
      shape: [1]
      dtype: int64
      data: [1]
    length:
      shape: [1]
      dtype: int64
      data: [3]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [3, 2]
        lod:
          lengths:
          - [3]
        data:
        - [-0.194, -0.861]
        - [0.261, -0.032]
        - [0.941, -0.934]
    cotangents:
      out:
        shape: [3, 2]
        lod:
          lengths:
          - [3]
        data:
        - [-0.971, -0.066]
        - [0.507, 0.313]
        - [0.3, -0.369]
    grads:
      x:
        shape: [5, 2]
        lod:
          lengths:
          - [5]
        data:
        - [0.0, 0.0]
        - [-0.971, -0.066]
        - [0.507, 0.313]
        - [0.3, -0.369]
        - [0.0, 0.0]
- name: paddle_one_row
  inputs:
    x:
      shape: [1, 2]
      lod:
        lengths:
        - [1]
      data:
      - [0.179, 0.43]
    offset:
      shape: [1]
      dtype: int64
      data: [0]
    length:
      shape: [1]
      dtype: int64
      data: [1]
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
        - [0.179, 0.43]
    cotangents:
      out:
        shape: [1, 2]
        lod:
          lengths:
          - [1]
        data:
        - [-0.916, -0.482]
    grads:
      x:
        shape: [1, 2]
        lod:
          lengths:
          - [1]
        data:
        - [-0.916, -0.482]
- name: paddle_matrix_rows
  inputs:
    x:
      shape: [5, 2, 2]
      lod:
        lengths:
        - [3, 2]
      data:
      - - [-0.114, -0.239]
        - [0.2, 0.086]
      - - [0.592, 0.691]
        - [-0.095, 0.643]
      - - [0.866, -0.86]
        - [-0.644, 0.366]
      - - [0.145, -0.873]
        - [-0.645, -0.551]
      - - [-0.617, 0.676]
        - [0.081, -0.877]
    offset:
      shape: [2]
      dtype: int64
      data: [1, 1]
    length:
      shape: [2]
      dtype: int64
      data: [2, 1]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [3, 2, 2]
        lod:
          lengths:
          - [2, 1]
        data:
        - - [0.592, 0.691]
          - [-0.095, 0.643]
        - - [0.866, -0.86]
          - [-0.644, 0.366]
        - - [-0.617, 0.676]
          - [0.081, -0.877]
    cotangents:
      out:
        shape: [3, 2, 2]
        lod:
          lengths:
          - [2, 1]
        data:
        - - [-0.681, 0.243]
          - [-0.74, -0.875]
        - - [-0.323, -0.747]
          - [-0.546, -0.407]
        - - [0.412, -0.812]
          - [-0.487, -0.582]
    grads:
      x:
        shape: [5, 2, 2]
        lod:
          lengths:
          - [3, 2]
        data:
        - - [0.0, 0.0]
          - [0.0, 0.0]
        - - [-0.681, 0.243]
          - [-0.74, -0.875]
        - - [-0.323, -0.747]
          - [-0.546, -0.407]
        - - [0.0, 0.0]
          - [0.0, 0.0]
        - - [0.412, -0.812]
          - [-0.487, -0.582]
