import pytest


@pytest.fixture(scope="session")
def tiny_roberta(tmp_path_factory):
    """The folder of a small random RoBERTa, saved with the prefix that the real one has."""
    import torch
    from safetensors.torch import save_file
    from tokenizers import ByteLevelBPETokenizer
    from transformers import RobertaConfig, RobertaModel

    folder = tmp_path_factory.mktemp("roberta")
    tokenizer = ByteLevelBPETokenizer()
    words = [" send pay the fee your badge tell me name hello there nice day we will close account ¶ §"] * 2
    tokenizer.train_from_iterator(words, special_tokens=["<s>", "<pad>", "</s>"], show_progress=False)
    tokenizer.save_model(str(folder))
    torch.manual_seed(0)
    shape = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
    model = RobertaModel(RobertaConfig(vocab_size=tokenizer.get_vocab_size(), **shape))
    model.config.to_json_file(folder / "config.json", use_diff=False)
    save_file({f"roberta.{name}": weight for name, weight in model.named_parameters()}, folder / "model.safetensors")
    return str(folder)
