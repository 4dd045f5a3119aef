"""What a case leaves out is generated to fit what it writes."""


def test_sizes_that_are_left_out_fit_those_that_are_written(project):
    cases = {
        "group_norm": "attrs: {groups: 5}",
        "topk": "attrs: {k: 20}",
        "matmul": "inputs: {b: {shape: [2, 1, 3, 7, 2]}}",
        "layer_norm": "inputs: {bias: {data: [1, 2, 3, 4, 5, 6, 7]}}",
        "swiglu": "inputs: {up: {data: [[[1], [2]]]}}",
    }
    for op, written in cases.items():
        project.write(f"cases/{op}.yaml", f"op: {op}\ncases: [{{name: partial, {written}}}]\n")
    results = project.check("cpu", dtypes=["float32"], checks=["output"])
    assert {result.op: result.status for result in results} == dict.fromkeys(cases, "pass")


# Valid calls that write one thing, and leave the rest to be generated around it.
PARTLY_WRITTEN = {
    "sequence_unpad": ["inputs: {length: {data: [7, 2]}}"],
    "sequence_pad": ["attrs: {padded_length: 3}"],
    "sequence_reshape": ["attrs: {new_dim: 35}"],
    "sequence_conv": ["inputs: {weight: {shape: [10, 3]}}, attrs: {context_length: 2}"],
    "sequence_mask": ["attrs: {max_length: 0}, raises: true"],
    "sequence_slice": [
        "inputs: {offset: {data: [3, 0]}, length: {data: [4, 9]}}",
        "inputs: {length: {data: [4, 9, 0]}}",
        "inputs: {x: {lod: {lengths: [[9, 9, 9, 9]]}}, offset: {data: [9, 9, 8, 9]}}",
    ],
}


def test_what_a_case_leaves_out_fits_what_it_writes(project):
    for op, bodies in PARTLY_WRITTEN.items():
        cases = ", ".join(f"{{name: c{n}, {body}}}" for n, body in enumerate(bodies))
        project.write(f"cases/{op}.yaml", f"op: {op}\ncases: [{cases}]\n")
    results = project.check("cpu", paths=["cases"], checks=["output", "error"])
    assert {result.status for result in results} == {"pass"}
    assert len({(r.op, r.case) for r in results}) == sum(map(len, PARTLY_WRITTEN.values()))
