"""Records six small Hugging Face models, and runs their cases on `cpu`. It needs transformers.

    python -m benchmarks.models llama bert --dtype float32 --out /tmp/recorded

Each model has random weights, and is recorded in inference, in one AdamW step and, if it can,
generating with a cache. Its results must be the same, bit for bit, as without the recorder.
"""

import argparse
import contextlib
import io
import sys
import warnings
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import torch

import opcheck
from benchmarks.figures import table
from opcheck.backends.torch.eager import cpu
from opcheck.results import FAILURES

_USUAL_DTYPES = ("float32", "bfloat16")
_VOCABULARY = 256
_SIZES = {
    "hidden_size": 32,
    "intermediate_size": 64,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
}
_DECODER = {**_SIZES, "num_key_value_heads": 2, "vocab_size": _VOCABULARY, "pad_token_id": 0}
_WHISPER = {
    **{f"{part}_layers": 2 for part in ("encoder", "decoder")},
    **{f"{part}_attention_heads": 4 for part in ("encoder", "decoder")},
    **{f"{part}_ffn_dim": 64 for part in ("encoder", "decoder")},
    "d_model": 32,
    "vocab_size": _VOCABULARY,
    "num_mel_bins": 8,
    "max_source_positions": 16,
    "pad_token_id": 0,
    "bos_token_id": 1,
    "eos_token_id": 2,
    "decoder_start_token_id": 1,
    "suppress_tokens": None,
    "begin_suppress_tokens": [2, 3],
}


def _text(dtype):
    ids, mask = torch.randint(3, _VOCABULARY, (2, 12)), torch.ones(2, 12, dtype=torch.long)
    mask[1, :3] = 0
    return {"input_ids": ids, "attention_mask": mask, "labels": ids.masked_fill(mask == 0, -100)}


def _images(dtype):
    return {"pixel_values": torch.randn(2, 3, 32, 32).to(dtype), "labels": torch.tensor([0, 1])}


def _speech(dtype):
    labels = torch.randint(3, _VOCABULARY, (2, 6))
    return {"input_features": torch.randn(2, 8, 32).to(dtype), "labels": labels}


# The class, what its config changes from the defaults (dropout stays), and a batch.
MODELS = {
    "llama": ("LlamaForCausalLM", _DECODER, _text),
    "mixtral": ("MixtralForCausalLM", {**_DECODER, "num_local_experts": 4}, _text),
    "bert": ("BertForMaskedLM", {**_SIZES, "vocab_size": _VOCABULARY}, _text),
    "vit": ("ViTForImageClassification", {**_SIZES, "image_size": 32, "patch_size": 8}, _images),
    "whisper": ("WhisperForConditionalGeneration", _WHISPER, _speech),
    "resnet": (
        "ResNetForImageClassification",
        {"embedding_size": 8, "hidden_sizes": [16, 32], "depths": [1, 1]},
        _images,
    ),
}


def infer(model, batch):
    with torch.no_grad():
        return [model.eval()(**batch).logits]


def train(model, batch):
    optimizer = torch.optim.AdamW(model.train().parameters())
    model(**batch).loss.backward()
    optimizer.step()
    return list(model.parameters())


def generate(model, batch):
    prompt = {name: tensor for name, tensor in batch.items() if name != "labels"}
    return [model.eval().generate(**prompt, max_new_tokens=3, min_new_tokens=3, do_sample=False)]


USES = {each.__name__: each for each in (infer, train, generate)}


def _built(name, attention, dtype):
    import transformers

    transformers.logging.set_verbosity_error()
    class_name, changes, make_batch = MODELS[name]
    kind = getattr(transformers, class_name)
    torch.manual_seed(0)
    config = kind.config_class(**changes, attn_implementation=attention)
    return kind(config).to(dtype), make_batch(dtype)


def measure(name, attention, dtype, use, folder):
    """None if the model has no such use."""
    model, batch = _built(name, attention, dtype)
    if use is generate and not model.can_generate():
        return None
    with contextlib.redirect_stdout(io.StringIO()), opcheck.record(folder) as coverage:
        recorded = use(model, batch)
    state = torch.get_rng_state()
    plain = use(*_built(name, attention, dtype))
    if not all(map(torch.equal, [*recorded, state], [*plain, torch.get_rng_state()])):
        sys.exit(f"recording changed the results of {folder.name}")
    return coverage


def _run(folder, coverage, done, statuses):
    """A case's name says what call it is, so one that an earlier recording had is not run again."""
    for op in coverage.cases:
        head, *cases = (folder / f"{op}.yaml").read_text().split("  - name: ")
        fresh = {(op, case.partition("\n")[0]): case for case in cases}
        if fresh := {key: case for key, case in fresh.items() if key not in done}:
            done.update(fresh)
            with TemporaryDirectory(dir=folder) as place:
                file = Path(place, "fresh.yaml")
                text = "  - name: ".join([head, *fresh.values()])
                file.write_text(text.replace("file: values/", "file: ../values/"))
                results = opcheck.check(cpu, op, cases=file, raise_exception=False).results
            for each in results:
                statuses[each.status] += 1
                if each.status != "pass":
                    reason = each.message.partition("\n")[0]
                    print(f"  {each.status} {folder.name} {each.id} {each.check}: {reason}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("names", nargs="*", metavar="MODEL", help=", ".join(MODELS))
    parser.add_argument("--dtype", action="append", choices=["float32", "bfloat16", "float16"])
    parser.add_argument("--attention", action="append", choices=["sdpa", "eager"])
    parser.add_argument("--use", action="append", choices=USES)
    parser.add_argument("--out", type=Path, help="keeps the recordings here")
    parser.add_argument("--no-run", action="store_true", help="only record")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    rows, missing, statuses, done = [], Counter(), Counter(), set()
    with TemporaryDirectory() as scratch:
        for name in options.names or MODELS:
            row = [name]
            for use in options.use or USES:
                calls = covered = 0
                for attention, dtype in _variants(name, options):
                    folder = Path(options.out or scratch, f"{name}-{use}-{attention}-{dtype}")
                    if found := measure(name, attention, getattr(torch, dtype), USES[use], folder):
                        calls, covered = calls + found.calls, covered + found.covered
                        _tally(found, missing)
                        if not options.no_run:
                            _run(folder, found, done, statuses)
                row.append(f"{covered / calls:.1%} of {calls:,}" if calls else "")
            rows.append(row)
    print(table(["model", *(options.use or USES)], rows))
    for what, count in missing.most_common():
        print(f"{count:6} {what}")
    print(f"{len(done)} distinct cases ran on cpu: {dict(statuses)}")
    sys.exit(any(statuses[status] for status in (*FAILURES, "unsupported")))


def _variants(name, options):
    attentions = ["eager"] if name == "resnet" else options.attention or ["sdpa", "eager"]
    return [(each, dtype) for each in attentions for dtype in options.dtype or _USUAL_DTYPES]


def _tally(coverage, missing):
    for name, count in coverage.missing.items():
        missing[f"missing {name}: {'; '.join(coverage.reasons[name])}"] += count
    for name, reasons in coverage.split.items():
        missing[f"recordings split {name}: {'; '.join(reasons)}"] += 1


if __name__ == "__main__":
    main()
