"""Writes a SmolLM model as a Q8_0 GGUF file for llama-server.

For any other family use convert_hf_to_gguf.py, from llama.cpp's source: its binary packages have no converter.
"""

import argparse
import json

import gguf
from transformers import AutoModelForCausalLM, AutoTokenizer

Q8_0 = gguf.GGMLQuantizationType.Q8_0
SMOLLM_VOCABULARY = 49152


def add_architecture(writer, config):
    writer.add_context_length(config.max_position_embeddings)
    writer.add_embedding_length(config.hidden_size)
    writer.add_block_count(config.num_hidden_layers)
    writer.add_feed_forward_length(config.intermediate_size)
    writer.add_head_count(config.num_attention_heads)
    writer.add_head_count_kv(config.num_key_value_heads)
    writer.add_layer_norm_rms_eps(config.rms_norm_eps)
    writer.add_rope_freq_base(config.rope_parameters["rope_theta"])
    writer.add_rope_dimension_count(config.head_dim)


def add_tokenizer(writer, tokenizer):
    tokens = tokenizer.convert_ids_to_tokens(list(range(len(tokenizer))))
    special = tokenizer.get_added_vocab()
    merges = json.loads(tokenizer.backend_tokenizer.to_str())["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if t in special else gguf.TokenType.NORMAL for t in tokens])
    writer.add_token_merges([" ".join(pair) for pair in merges])
    writer.add_bos_token_id(tokenizer.bos_token_id)
    writer.add_eos_token_id(tokenizer.eos_token_id)
    writer.add_chat_template(tokenizer.chat_template)


def add_weights(writer, model):
    config = model.config
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config.num_hidden_layers)
    rotated = {"q_proj": config.num_attention_heads, "k_proj": config.num_key_value_heads}
    for name, parameter in model.named_parameters():
        weights = parameter.detach().float().numpy()
        # llama.cpp rotates adjacent pairs of a head, where Transformers rotates its halves.
        if heads := rotated.get(name.split(".")[-2]):
            weights = weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
        name = names.get_name(name, try_suffixes=(".weight",))
        if weights.ndim == 1:
            writer.add_tensor(name, weights)
        else:
            writer.add_tensor(name, gguf.quantize(weights, Q8_0), raw_dtype=Q8_0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="a folder, or a name on the Hub")
    parser.add_argument("out", help="the GGUF file")
    options = parser.parse_args()

    model = AutoModelForCausalLM.from_pretrained(options.model)
    if (model.config.model_type, model.config.vocab_size) != ("llama", SMOLLM_VOCABULARY):
        parser.error(f"{options.model} is no SmolLM model: use llama.cpp's convert_hf_to_gguf.py")
    writer = gguf.GGUFWriter(options.out, "llama")
    add_architecture(writer, model.config)
    add_tokenizer(writer, AutoTokenizer.from_pretrained(options.model))
    add_weights(writer, model)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    main()
