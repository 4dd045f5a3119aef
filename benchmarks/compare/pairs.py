"""Each pair is a reference from `transformers`, its arguments, and a kernel for the same call."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from types import SimpleNamespace

import torch
from torch.func import functional_call
from torch.nn import functional as F
from transformers import activations
from transformers.loss import loss_for_object_detection, loss_utils

from benchmarks.compare import kernels as K

B, H, L, E, D, WIDE, V = 2, 4, 13, 16, 40, 56, 75  # batch, heads, length, head size, hidden sizes
EPS = 1e-6


@dataclass(frozen=True)
class Pair:
    reference: Callable
    arguments: Callable  # from the scale of the data, in float32
    kernel: Callable  # takes `bug` after the arguments
    constant: tuple[int, ...] = ()  # the float arguments that have no gradient


def model(name):
    return import_module(f"transformers.models.{name}.modeling_{name}")


def config(**keys):
    return SimpleNamespace(hidden_size=D, intermediate_size=WIDE, mlp_bias=False, **keys)


def with_weights(module, kernel, *shapes):
    """The module as a function of its inputs, and then its parameters."""
    parameters = dict(module.eval().named_parameters())

    def reference(*args):
        weights = dict(zip(parameters, args[len(shapes) :], strict=True))
        return functional_call(module, weights, args[: len(shapes)])

    def arguments(scale):
        weights = (
            torch.randn(p.shape) * (D**-0.5 if p.ndim > 1 else 1) for p in parameters.values()
        )
        return *(scale * torch.randn(shape) for shape in shapes), *weights

    return Pair(reference, arguments, kernel)


def norms():
    x = (B, L, D)

    def weighted(x, w, bug):
        return K.normed(x, EPS, bug) * w

    def centred(x, w=1.0, b=0.0, *, bug, eps=EPS):
        return K.normed(x, eps, bug, centred=True) * w + b

    yield "llama norm", with_weights(model("llama").LlamaRMSNorm(D, EPS), weighted, x)
    yield "olmo2 norm", with_weights(model("olmo2").Olmo2RMSNorm(D, EPS), weighted, x)
    yield "t5 norm", with_weights(model("t5").T5LayerNorm(D, EPS), weighted, x)
    gemma = model("gemma").GemmaRMSNorm(D, EPS)
    yield "gemma norm", with_weights(gemma, lambda x, w, bug: weighted(x, 1 + w, bug), x)
    yield (
        "qwen3 head norm",
        with_weights(model("qwen3").Qwen3RMSNorm(E, EPS), weighted, (B, L, H, E)),
    )
    yield "cohere norm", with_weights(model("cohere").CohereLayerNorm(D, EPS), centred, x)
    olmo = model("olmo").OlmoLayerNorm(D)
    yield "olmo norm", with_weights(olmo, lambda x, bug: centred(x, bug=bug, eps=1e-5), x)

    def by_channel(x, w, b, bug):
        return centred(x.movedim(1, -1), w, b, bug=bug).movedim(-1, 1)

    images = model("convnext").ConvNextLayerNorm(D, eps=EPS, data_format="channels_first")
    yield "convnext norm", with_weights(images, by_channel, (B, D, 3, 4))

    def gated(x, gate, w, bug):
        return weighted(x * K.silu(gate, False), w, bug)

    yield (
        "mamba2 gated norm",
        with_weights(model("mamba2").Mamba2RMSNormGated(D, group_size=D, eps=EPS), gated, x, x),
    )


def rotary():
    def pair(name, width, interleaved):
        def arguments(scale):
            angles = torch.arange(L)[None, :, None] * 1e4 ** -torch.linspace(0, 1, width // 2)
            both = angles.repeat_interleave(2, -1) if interleaved else angles.repeat(1, 1, 2)
            return *(scale * torch.randn(B, n, L, E) for n in (H, 2)), both.cos(), both.sin()

        def kernel(q, k, cos, sin, bug):
            # It reads each angle from both of its places, as the reference does.
            def turned(x):
                x, rest = x[..., :width], x[..., width:]
                step = (slice(0, None, 2), slice(1, None, 2))
                places = step if interleaved else (slice(width // 2), slice(width // 2, None))
                out = torch.empty_like(x)
                for at in places:
                    out[..., at] = K.rotated(x, cos[..., at], sin[..., at], bug, interleaved)[
                        ..., at
                    ]
                return torch.cat([out, rest], -1)

            return turned(q), turned(k)

        return Pair(model(name).apply_rotary_pos_emb, arguments, kernel, constant=(2, 3))

    yield "llama rotary", pair("llama", E, False)
    yield "gpt_neox partial rotary", pair("gpt_neox", E // 2, False)
    yield "cohere interleaved rotary", pair("cohere", E, True)


def attentions():
    rows, columns = torch.arange(L)[:, None], torch.arange(L)
    causal, window = columns <= rows, (columns <= rows) & (columns > rows - 5)
    padded = (columns < torch.tensor([L, 7])[:, None])[:, None, None]

    def pair(name, allowed, groups=2, cap=None, has_sinks=False):
        def reference(q, k, v, sinks=None):
            layer = SimpleNamespace(num_key_value_groups=groups, training=False, sinks=sinks)
            mask = torch.zeros(allowed.shape, dtype=q.dtype).expand(B, 1, L, L)
            mask = mask.masked_fill(~allowed, torch.finfo(q.dtype).min)
            options = {"scaling": E**-0.5} | ({"softcap": cap} if cap else {})
            return model(name).eager_attention_forward(layer, q, k, v, mask, **options)[0]

        def arguments(scale):
            q, (k, v) = scale * torch.randn(B, H, L, E), torch.randn(2, B, H // groups, L, E)
            return q, k, scale * v, *[torch.randn(H)] * has_sinks

        def kernel(q, k, v, sinks=None, *, bug):
            return K.attention(q, k, v, allowed, bug, cap, sinks)

        return Pair(reference, arguments, kernel)

    yield "llama attention", pair("llama", causal)
    yield "mistral window attention", pair("mistral", window, groups=4)
    yield "gemma2 capped attention", pair("gemma2", causal, cap=50.0)
    yield "gpt_oss sink attention", pair("gpt_oss", causal, has_sinks=True)
    yield "bert padded attention", pair("bert", padded, groups=1)


def mlps():
    x, mm = (B, L, D), K.block_matmul

    def gated(act):
        return lambda x, g, u, d, bug: mm(act(mm(x, g.T), bug) * mm(x, u.T), d.T)

    def phi3(x, both, d, bug):
        return gated(K.silu)(x, *both.chunk(2), d, bug)

    def clip(x, w1, b1, w2, b2, bug):
        return mm(K.silu(1.702 * (mm(x, w1.T) + b1), bug), w2.T) / 1.702 + b2

    def gpt2(x, w1, b1, w2, b2, bug):
        return mm(K.gelu_tanh(mm(x, w1) + b1, bug), w2) + b2

    def nemotron(x, u, d, bug):
        hidden = mm(x, u.T)
        return mm(hidden * hidden.clamp(min=0.01 if bug else 0), d.T)

    silu, tanh = config(hidden_act="silu"), config(hidden_act="gelu_pytorch_tanh")
    yield "llama mlp", with_weights(model("llama").LlamaMLP(silu), gated(K.silu), x)
    yield "gemma mlp", with_weights(model("gemma").GemmaMLP(tanh), gated(K.gelu_tanh), x)
    yield "phi3 mlp", with_weights(model("phi3").Phi3MLP(silu), phi3, x)
    yield "clip mlp", with_weights(model("clip").CLIPMLP(config(hidden_act="quick_gelu")), clip, x)
    new = config(activation_function="gelu_new", resid_pdrop=0.0)
    yield "gpt2 mlp", with_weights(model("gpt2").GPT2MLP(WIDE, new), gpt2, x)
    squared = model("nemotron").NemotronMLP(config(hidden_act="relu2"))
    yield "nemotron mlp", with_weights(squared, nemotron, x)
    bert = model("bert").BertIntermediate(config(hidden_act="gelu"))
    yield "bert mlp", with_weights(bert, lambda x, w, b, bug: K.gelu_erf(mm(x, w.T) + b, bug), x)
    yield "gelu_new", with_weights(activations.NewGELUActivation(), K.gelu_tanh, x)


def losses():
    def tokens(scale):
        labels = torch.randint(V, (B, L))
        labels[0, 3:6] = -100
        return scale * torch.randn(B, L, V), labels

    def causal(logits, labels, bug):
        return K.cross_entropy(logits[:, :-1], labels[:, 1:], bug)

    yield "causal lm loss", Pair(lambda *a: loss_utils.ForCausalLMLoss(*a, V), tokens, causal)
    yield (
        "masked lm loss",
        Pair(lambda *a: loss_utils.ForMaskedLMLoss(*a, V), tokens, K.cross_entropy),
    )

    def contrastive(x, bug):
        return K.cross_entropy(x.T if bug else x, torch.arange(L), False)

    def square(scale):
        return (scale * torch.randn(L, L),)

    yield "clip contrastive loss", Pair(model("clip").contrastive_loss, square, contrastive)

    def z_loss(x, bug):
        return K.logsumexp(x[..., : -1 if bug else None]).square().mean()

    router = model("switch_transformers").router_z_loss_func
    yield "router z loss", Pair(router, lambda scale: (scale * torch.randn(B, L, E),), z_loss)

    def masks(scale):
        return scale * torch.randn(H, V), (torch.rand(H, V) < 0.3).float()

    def focal(x, target, bug):
        signed = x * (1 - 2 * target)
        weight = 0.5 if bug else 0.75 - 0.5 * target
        return (
            (weight * F.softplus(signed, threshold=80) * torch.sigmoid(signed) ** 2).sum() / V / H
        )

    def dice(x, target, bug):
        p = K.sigmoid(x)
        return (
            1 - ((2 * K.block_sum(p * target) + (not bug)) / (K.block_sum(p + target) + 1)).mean()
        )

    found = loss_for_object_detection
    yield "focal loss", Pair(lambda *a: found.sigmoid_focal_loss(*a, H), masks, focal, (1,))
    yield "dice loss", Pair(lambda *a: found.dice_loss(*a, H), masks, dice, (1,))


def all_pairs() -> dict[str, Pair]:
    return dict([*norms(), *rotary(), *attentions(), *mlps(), *losses()])
