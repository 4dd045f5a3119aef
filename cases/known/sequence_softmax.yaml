op: sequence_softmax
edges: true
cases:
- name: paddle_empty_first
  inputs:
    x:
      shape: [5, 1]
      lod:
        lengths:
        - [0, 3, 2]
      data:
      - [-0.241]
      - [-0.182]
      - [0.498]
      - [-0.171]
      - [-0.98]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [5, 1]
        lod:
          lengths:
          - [0, 3, 2]
        data:
        - [0.24069613941001974]
        - [0.2553245052278906]
        - [0.5039793553620896]
        - [0.691896369435959]
        - [0.308103630564041]
    cotangents:
      out:
        shape: [5, 1]
        lod:
          lengths:
          - [0, 3, 2]
        data:
        - [-0.336]
        - [-0.162]
        - [-0.299]
        - [0.845]
        - [-0.37]
    grads:
      x:
        shape: [5, 1]
        lod:
          lengths:
          - [0, 3, 2]
        data:
        - [-0.015181596102278245]
        - [0.0283222026494389]
        - [-0.013140606547160651]
        - [0.259008576827717]
        - [-0.259008576827717]
- name: paddle_empty_middle
  inputs:
    x:
      shape: [5, 1]
      lod:
        lengths:
        - [2, 0, 3]
      data:
      - [-0.139]
      - [-0.464]
      - [0.114]
      - [-0.903]
      - [-0.913]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [5, 1]
        lod:
          lengths:
          - [2, 0, 3]
        data:
        - [0.5805423048206596]
        - [0.4194576951793404]
        - [0.5814771819855984]
        - [0.2103077073330986]
        - [0.20821511068130297]
    cotangents:
      out:
        shape: [5, 1]
        lod:
          lengths:
          - [2, 0, 3]
        data:
        - [0.227]
        - [-0.207]
        - [-0.881]
        - [-0.749]
        - [0.339]
    grads:
      x:
        shape: [5, 1]
        lod:
          lengths:
          - [2, 0, 3]
        data:
        - [0.10568461471623238]
        - [-0.10568461471623236]
        - [-0.163850415240363]
        - [-0.03150053034742043]
        - [0.1953509455877834]
- name: paddle_empty_last
  inputs:
    x:
      shape: [4, 1]
      lod:
        lengths:
        - [3, 1, 0]
      data:
      - [0.148]
      - [0.436]
      - [0.197]
      - [0.371]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [4, 1]
        lod:
          lengths:
          - [3, 1, 0]
        data:
        - [0.2955102255367472]
        - [0.3941389217527853]
        - [0.3103508527104675]
        - [1.0]
    cotangents:
      out:
        shape: [4, 1]
        lod:
          lengths:
          - [3, 1, 0]
        data:
        - [0.607]
        - [-0.064]
        - [-0.151]
        - [-0.422]
    grads:
      x:
        shape: [4, 1]
        lod:
          lengths:
          - [3, 1, 0]
        data:
        - [0.14767034945767785]
        - [-0.06751080930448845]
        - [-0.08015954015318941]
        - [0.0]
- name: paddle_single_sequence
  inputs:
    x:
      shape: [4, 1]
      lod:
        lengths:
        - [4]
      data:
      - [0.682]
      - [0.457]
      - [-0.881]
      - [-0.078]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [4, 1]
        lod:
          lengths:
          - [4]
        data:
        - [0.403927915677222]
        - [0.3225429918779318]
        - [0.08462556735051975]
        - [0.1889035250943263]
    cotangents:
      out:
        shape: [4, 1]
        lod:
          lengths:
          - [4]
        data:
        - [-0.863]
        - [0.559]
        - [0.85]
        - [-0.665]
    grads:
      x:
        shape: [4, 1]
        lod:
          lengths:
          - [4]
        data:
        - [-0.2589269345512588]
        - [0.2518987777375912]
        - [0.09071669318320683]
        - [-0.08368853636953921]
- name: paddle_one_row
  inputs:
    x:
      shape: [1, 1]
      lod:
        lengths:
        - [1]
      data:
      - [-0.546]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [1, 1]
        lod:
          lengths:
          - [1]
        data:
        - [1.0]
    cotangents:
      out:
        shape: [1, 1]
        lod:
          lengths:
          - [1]
        data:
        - [-0.061]
    grads:
      x:
        shape: [1, 1]
        lod:
          lengths:
          - [1]
        data:
        - [0.0]
- name: paddle_all_length_one
  inputs:
    x:
      shape: [3, 1]
      lod:
        lengths:
        - [1, 1, 1]
      data:
      - [-0.445]
      - [-0.976]
      - [-0.29]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [3, 1]
        lod:
          lengths:
          - [1, 1, 1]
        data:
        - [1.0]
        - [1.0]
        - [1.0]
    cotangents:
      out:
        shape: [3, 1]
        lod:
          lengths:
          - [1, 1, 1]
        data:
        - [-0.365]
        - [0.716]
        - [-0.006]
    grads:
      x:
        shape: [3, 1]
        lod:
          lengths:
          - [1, 1, 1]
        data:
        - [0.0]
        - [0.0]
        - [0.0]
- name: paddle_basic
  inputs:
    x:
      shape: [7, 1]
      lod:
        lengths:
        - [2, 3, 2]
      data:
      - [0.671]
      - [-0.882]
      - [-0.593]
      - [-0.331]
      - [0.199]
      - [0.296]
      - [0.397]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [7, 1]
        lod:
          lengths:
          - [2, 3, 2]
        data:
        - [0.8253466027747639]
        - [0.1746533972252361]
        - [0.22186063025325542]
        - [0.2883137777342165]
        - [0.4898255920125282]
        - [0.47477144273070265]
        - [0.5252285572692973]
    cotangents:
      out:
        shape: [7, 1]
        lod:
          lengths:
          - [2, 3, 2]
        data:
        - [0.327]
        - [-0.009]
        - [0.214]
        - [0.114]
        - [-0.63]
        - [0.957]
        - [0.854]
    grads:
      x:
        shape: [7, 1]
        lod:
          lengths:
          - [2, 3, 2]
        data:
        - [0.04843426158914108]
        - [-0.048434261589141124]
        - [0.09811657193089501]
        - [0.09867371170295808]
        - [-0.1967902836338531]
        - [0.025684442549505346]
        - [-0.025684442549505252]
- name: paddle_rank_1
  inputs:
    x:
      shape: [8]
      lod:
        lengths:
        - [4, 1, 3]
      data: [0.762, -0.078, 0.506, 0.313, 0.575, -0.751, -0.04, -0.296]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [8]
        lod:
          lengths:
          - [4, 1, 3]
        data: [0.3516027788694456, 0.15179061970484733, 0.27219046746681813, 0.22441613395888893, 1.0, 0.21681628633326192,
          0.4414436541399741, 0.34174005952676395]
    cotangents:
      out:
        shape: [8]
        lod:
          lengths:
          - [4, 1, 3]
        data: [-0.732, 0.998, -0.019, -0.118, 0.374, 0.792, -0.567, -0.333]
    grads:
      x:
        shape: [8]
        lod:
          lengths:
          - [4, 1, 3]
        data: [-0.2090141682357615, 0.17236415611623154, 0.0322651636003347, 0.004384848519195246, 0.0, 0.21342950600270155,
          -0.16537384555064374, -0.04805566045205783]
- name: paddle_two_levels
  inputs:
    x:
      shape: [7, 1]
      lod:
        lengths:
        - [2, 1]
        - [2, 3, 2]
      data:
      - [0.822]
      - [0.752]
      - [0.182]
      - [-0.205]
      - [0.997]
      - [-0.906]
      - [-0.296]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [7, 1]
        lod:
          lengths:
          - [2, 1]
          - [2, 3, 2]
        data:
        - [0.5174928576663896]
        - [0.48250714233361025]
        - [0.25391880720451776]
        - [0.17243400080698157]
        - [0.5736471919885007]
        - [0.3520591979193498]
        - [0.6479408020806503]
    cotangents:
      out:
        shape: [7, 1]
        lod:
          lengths:
          - [2, 1]
          - [2, 3, 2]
        data:
        - [0.178]
        - [0.835]
        - [0.361]
        - [0.449]
        - [-0.69]
        - [-0.66]
        - [0.992]
    grads:
      x:
        shape: [7, 1]
        lod:
          lengths:
          - [2, 1]
          - [2, 3, 2]
        data:
        - [-0.16404895795444585]
        - [0.16404895795444585]
        - [0.14923544834301986]
        - [0.11651865608814328]
        - [-0.26575410443116315]
        - [-0.37684353351972044]
        - [0.3768435335197204]
- name: paddle_wide_range
  inputs:
    x:
      shape: [7, 1]
      lod:
        lengths:
        - [3, 4]
      data:
      - [-3.594]
      - [-3.401]
      - [-4.209]
      - [-1.095]
      - [1.653]
      - [6.042]
      - [3.682]
  expect:
    source: paddlepaddle 1.8.5 CPU
    dtype: float64
    outputs:
      out:
        shape: [7, 1]
        lod:
          lengths:
          - [3, 4]
        data:
        - [0.3631710175791072]
        - [0.4404838783265288]
        - [0.1963451040943641]
        - [0.0007178705933804697]
        - [0.011206949105674782]
        - [0.902829790019073]
        - [0.08524539028187166]
    cotangents:
      out:
        shape: [7, 1]
        lod:
          lengths:
          - [3, 4]
        data:
        - [-0.905]
        - [0.13]
        - [-0.903]
        - [0.752]
        - [0.245]
        - [0.561]
        - [0.307]
    grads:
      x:
        shape: [7, 1]
        lod:
          lengths:
          - [3, 4]
        data:
        - [-0.16571257626270464]
        - [0.25491088164919795]
        - [-0.08919830538649333]
        - [0.00015510068809198303]
        - [-0.0032605877445749066]
        - [0.022621855538973924]
        - [-0.01951636848249098]
