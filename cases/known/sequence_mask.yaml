op: sequence_mask
edges: true
cases:
- name: paddle_empty_first
  inputs:
    length:
      shape: [3]
      dtype: int64
      data: [0, 3, 2]
  expect:
    source: paddlepaddle 1.8.5 CPU
    outputs:
      out:
        shape: [3, 3]
        dtype: int64
        data:
        - [0, 0, 0]
        - [1, 1, 1]
        - [1, 1, 0]
- name: paddle_empty_middle
  inputs:
    length:
      shape: [3]
      dtype: int64
      data: [2, 0, 3]
  expect:
    source: paddlepaddle 1.8.5 CPU
    outputs:
      out:
        shape: [3, 3]
        dtype: int64
        data:
        - [1, 1, 0]
        - [0, 0, 0]
        - [1, 1, 1]
- name: paddle_empty_last
  inputs:
    length:
      shape: [3]
      dtype: int64
      data: [3, 1, 0]
  expect:
    source: paddlepaddle 1.8.5 CPU
    outputs:
      out:
        shape: [3, 3]
        dtype: int64
        data:
        - [1, 1, 1]
        - [1, 0, 0]
        - [0, 0, 0]
- name: paddle_single_sequence
  inputs:
    length:
      shape: [1]
      dtype: int64
      data: [4]
  expect:
    source: paddlepaddle 1.8.5 CPU
    outputs:
      out:
        shape: [1, 4]
        dtype: int64
        data:
        - [1, 1, 1, 1]
- name: paddle_one_row
  inputs:
    length:
      shape: [1]
      dtype: int64
      data: [1]
  expect:
    source: paddlepaddle 1.8.5 CPU
    outputs:
      out:
        shape: [1, 1]
        dtype: int64
        data:
        - [1]
- name: paddle_longer
  attrs: {max_length: 5}
  inputs:
    length:
      shape: [3]
      dtype: int64
      data: [2, 3, 1]
  expect:
    source: paddlepaddle 1.8.5 CPU
    outputs:
      out:
        shape: [3, 5]
        dtype: int64
        data:
        - [1, 1, 0, 0, 0]
        - [1, 1, 1, 0, 0]
        - [1, 0, 0, 0, 0]
- name: paddle_shorter
  attrs: {max_length: 2}
  inputs:
    length:
      shape: [3]
      dtype: int64
      data: [4, 1, 2]
  expect:
    source: paddlepaddle 1.8.5 CPU
    outputs:
      out:
        shape: [3, 2]
        dtype: int64
        data:
        - [1, 1]
        - [1, 0]
        - [1, 1]
- name: paddle_all_empty
  attrs: {max_length: 3}
  inputs:
    length:
      shape: [2]
      dtype: int64
      data: [0, 0]
  expect:
    source: paddlepaddle 1.8.5 CPU
    outputs:
      out:
        shape: [2, 3]
        dtype: int64
        data:
        - [0, 0, 0]
        - [0, 0, 0]
- name: paddle_rank_2
  inputs:
    length:
      shape: [2, 2]
      dtype: int64
      data:
      - [1, 3]
      - [0, 2]
  expect:
    source: paddlepaddle 1.8.5 CPU
    outputs:
      out:
        shape: [2, 2, 3]
        dtype: int64
        data:
        - - [1, 0, 0]
          - [1, 1, 1]
        - - [0, 0, 0]
          - [1, 1, 0]
