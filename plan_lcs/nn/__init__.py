"""GPT-2, its two attentions, adapters and sampling, in plain torch."""
