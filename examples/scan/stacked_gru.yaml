# opcheck scan examples/scan -b onnxruntime -b torch-onnx
op: stacked_gru
scan:
  dims:
    D: 32
    B: {range: [4, 10]}
    T: {range: [4, 10]}
    I: {range: [4, 10]}
  attrs:
    num_layers: 2
    bidirectional: {choices: [false, true]}
    time_major: {choices: [false, true]}
