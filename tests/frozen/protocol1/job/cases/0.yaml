"op": "spread"
"cases":
- "name": "pair"
  "inputs":
    "x":
      "shape": [3, 2]
      "lod":
        "lengths":
        - [2, 1]
- "name": "dense"
  "inputs":
    "x":
      "shape": [2, 3]
      "lod": null
  "raises": true
