"""The joint model's merged weights in transformers, CTranslate2 and llama.cpp."""

import json
import shutil
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import requests
import torch
from transformers import AutoTokenizer, LlamaForCausalLM

from plan_lcs.files import cache_folder, sha256_of
from plan_lcs.nn.hub import base_file
from plan_lcs.nn.llama import Llama
from plan_lcs.nn.precision import for_decoding
from plan_lcs.predictors import load_system
from plan_lcs.pretrained import bundled

BASE_MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
TEMPERATURE, TOP_P = 0.7, 0.9

#: Writes exactly this many tokens after each prompt, greedily if asked.
Peer = Callable[[list[list[int]], int, bool], list[list[int]]]


def peer_files() -> Path:
    """A folder with the weights in each peer's format. Converting is slow, so it is kept in the cache."""
    folder = cache_folder() / "peers" / sha256_of(bundled("joint"))[:16]
    if not (folder / "done").exists():
        import ctranslate2

        model = _merged(load_system("joint").pipeline.last_stage.model.network)
        model.save_pretrained(folder / "merged")
        _write_gguf(model, folder / "q8_0.gguf")
        converter = ctranslate2.converters.TransformersConverter(BASE_MODEL)
        converter.load_model = lambda *_, **__: model  # it takes it apart
        converter.convert(str(folder / "int8"), quantization="int8", force=True)
        (folder / "done").touch()
    return folder


def _merged(network: Llama) -> LlamaForCausalLM:
    model = LlamaForCausalLM.from_pretrained(BASE_MODEL).eval()
    for ours, theirs in zip(for_decoding(network, "fp32").blocks, model.model.layers, strict=True):
        attention, mlp = theirs.self_attn, theirs.mlp
        for joined, parts in (
            (ours.attention.query_key_value, [attention.q_proj, attention.k_proj, attention.v_proj]),
            (ours.attention.output, [attention.o_proj]),
            (ours.feed_forward.expand, [mlp.gate_proj, mlp.up_proj]),
            (ours.feed_forward.contract, [mlp.down_proj]),
        ):
            for part, weight in zip(parts, joined.weight.split([part.out_features for part in parts]), strict=True):
                part.weight.data = weight.detach().clone()
    return model


def transformers_peer(folder: Path) -> Peer:
    model = LlamaForCausalLM.from_pretrained(folder / "merged").eval()

    def write(prompts: list[list[int]], count: int, greedy: bool) -> list[list[int]]:
        longest = max(map(len, prompts))
        tokens = torch.tensor([[-1] * (longest - len(prompt)) + prompt for prompt in prompts])
        sampling = {} if greedy else {"do_sample": True, "top_k": 0, "top_p": TOP_P, "temperature": TEMPERATURE}
        lengths = {"min_new_tokens": count, "max_new_tokens": count}
        return model.generate(tokens.clamp(0), attention_mask=tokens >= 0, **lengths, **sampling)[:, longest:].tolist()

    return write


def ctranslate2_peer(folder: Path) -> Peer:
    import ctranslate2

    generator = ctranslate2.Generator(str(folder / "int8"), compute_type="int8", intra_threads=torch.get_num_threads())
    tokenizer = AutoTokenizer.from_pretrained(BASE_MODEL)

    def write(prompts: list[list[int]], count: int, greedy: bool) -> list[list[int]]:
        sampling = {} if greedy else {"sampling_topk": 0, "sampling_topp": TOP_P, "sampling_temperature": TEMPERATURE}
        lengths = {"min_length": count, "max_length": count, "include_prompt_in_result": False}
        results = generator.generate_batch(list(map(tokenizer.convert_ids_to_tokens, prompts)), **lengths, **sampling)
        return [result.sequences_ids[0] for result in results]

    return write


@contextmanager
def llama_cpp_peer(folder: Path) -> Iterator[Callable[..., list[list[int]]]]:
    if not shutil.which("llama-server"):
        raise SystemExit("llama-server is not on the PATH. conda-forge has it, in llama.cpp.")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"http://127.0.0.1:{port}"

    def write(prompts: list[list[int]], count: int, greedy: bool, cached: bool = False) -> list[list[int]]:
        body = {"n_predict": count, "ignore_eos": True, "cache_prompt": cached, "return_tokens": True}
        body |= {"temperature": 0 if greedy else TEMPERATURE, "top_p": TOP_P}
        return [requests.post(f"{url}/completion", json=body | {"prompt": each}).json()["tokens"] for each in prompts]

    command = ["llama-server", "-m", folder / "q8_0.gguf", "--port", port, "-t", torch.get_num_threads(), "-c", 2048]
    with subprocess.Popen([*map(str, command), "-np", "1"], stderr=subprocess.DEVNULL) as server:
        try:
            while not _is_up(url):
                if server.poll() is not None:
                    raise SystemExit("llama-server did not start.")
                time.sleep(0.5)
            yield write
        finally:
            server.terminate()


def _is_up(url: str) -> bool:
    try:
        return requests.get(f"{url}/health").ok
    except requests.ConnectionError:
        return False


def _write_gguf(model: LlamaForCausalLM, path: Path) -> None:
    import gguf

    config, writer = model.config, gguf.GGUFWriter(path, "llama")
    writer.add_block_count(config.num_hidden_layers)
    writer.add_context_length(config.max_position_embeddings)
    writer.add_embedding_length(config.hidden_size)
    writer.add_feed_forward_length(config.intermediate_size)
    writer.add_head_count(config.num_attention_heads)
    writer.add_head_count_kv(config.num_key_value_heads)
    writer.add_layer_norm_rms_eps(config.rms_norm_eps)
    writer.add_rope_freq_base(config.rope_theta)
    pieces = json.loads(base_file(BASE_MODEL, "tokenizer.json").read_bytes())["model"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(sorted(pieces["vocab"], key=pieces["vocab"].get))
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in pieces["merges"]])
    writer.add_eos_token_id(config.eos_token_id)
    names, kind = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config.num_hidden_layers), gguf.GGMLQuantizationType
    for name, parameter in model.named_parameters():
        weight = parameter.detach()
        if "q_proj" in name or "k_proj" in name:  # llama.cpp rotates neighbours, and transformers the two halves
            weight = weight.unflatten(0, (-1, 2, config.head_dim // 2)).transpose(1, 2).flatten(0, 2)
        stored = kind.Q8_0 if weight.dim() == 2 else kind.F32
        writer.add_tensor(names.get_name(name, [".weight"]), gguf.quantize(weight.numpy(), stored), raw_dtype=stored)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
