"""The learned planner and realizer, as AllenNLP Models."""

from typing import Any, Optional

from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models import Model
from torch import Tensor, nn

from plan_lcs.archives import check_archive_format, start_from
from plan_lcs.models.perplexity import Perplexity
from plan_lcs.nn.adapters import add_adapters, save_trained_weights_only
from plan_lcs.nn.conditioning import ATTENTIONS
from plan_lcs.nn.hub import base_checksum
from plan_lcs.nn.kept_base import keep_base, kept_base
from plan_lcs.nn.layers import places_of
from plan_lcs.nn.loading import load_gpt2
from plan_lcs.nn.network import mask_of
from plan_lcs.nn.quiet_start import start_quietly
from plan_lcs.readers.dialogue import PADDING


class Gpt2Model(Model):
    """GPT-2 that writes a target, given a source.

    # Parameters

    base_model : a name on the Hugging Face hub, or a folder.
    attention : "psa" for pseudo-self-attention, or "ctx" for context attention.
    adapter_rank : freeze GPT-2 and train adapters of this rank, which are then all that an archive holds of it.
        With null, every weight is trained.
    encoder_layers, encoder_heads : the shape of a new encoder. With no layers, GPT-2 is its own encoder.
    dropout : on embeddings, attention and each layer's output.
    label_smoothing : applies to the training loss, never to perplexity.
    pretrained_file : an archive whose weights training starts from, or "bundled:planner" or the like. The new archive
        does not depend on it.
    format_version : the archive format that this config was written for.
    """

    jobs: tuple[str, ...] = ()

    def __init__(
        self,
        vocab: Vocabulary,
        base_model: str = "openai-community/gpt2",
        attention: str = "psa",
        adapter_rank: Optional[int] = None,
        encoder_layers: int = 0,
        encoder_heads: int = 8,
        dropout: float = 0.0,
        label_smoothing: float = 0.0,
        pretrained_file: Optional[str] = None,
        format_version: int = 1,
        **kwargs: Any,
    ) -> None:
        check_archive_format(format_version)
        if attention not in ATTENTIONS:
            raise ConfigurationError(f"attention is one of {', '.join(ATTENTIONS)}, not {attention!r}")
        if adapter_rank and encoder_layers:
            raise ConfigurationError("adapters need pretrained weights under them: set encoder_layers to 0")
        super().__init__(vocab, **kwargs)
        self.label_smoothing = label_smoothing
        kept = kept_base(self.serialization_dir)
        self.network = load_gpt2(kept or base_model, dropout, trainable=not adapter_rank, blank=bool(kept))
        self.network.condition(ATTENTIONS[attention], encoder_layers, encoder_heads)
        if encoder_layers and not kept:
            start_quietly(self.network)
        if adapter_rank:
            add_adapters(self.network, adapter_rank)
            save_trained_weights_only(self, base_model, base_checksum(base_model))
        else:
            keep_base(base_model, self.serialization_dir)
        self._perplexity = Perplexity()
        if pretrained_file:
            start_from(self, pretrained_file)

    def forward(
        self, source: Tensor, target: Tensor, row: Any = None, lengths: Optional[list[tuple[int, int]]] = None
    ) -> dict[str, Tensor]:
        """`target` begins with the start token. Both tensors are `(rows, length)`, padded with -1.

        Each row's two `lengths` spare the wait for a GPU to find that padding.
        """
        source_mask, mask = (
            map(mask_of, zip(*lengths, strict=True)) if lengths else (source != PADDING, target != PADDING)
        )
        logits = self.network(source, source_mask, target[:, :-1], mask[:, 1:])
        labels = target[:, 1:].flatten().index_select(0, places_of(mask[:, 1:], target.device))
        log_probabilities = logits.log_softmax(-1)
        losses = nn.functional.nll_loss(log_probabilities, labels, reduction="none")
        self._perplexity.add(losses)
        loss = losses.mean()
        if self.training and self.label_smoothing:
            loss = (1 - self.label_smoothing) * loss - self.label_smoothing * log_probabilities.mean()
        return {"loss": loss}

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        return self._perplexity.as_metrics({"perplexity": [0]}, reset)


@Model.register("gpt2_planner")
class Gpt2Planner(Gpt2Model):
    """Writes the plan of the reply. Takes the parameters of `Gpt2Model`."""

    default_predictor = "planner"
    flag = "--planner"
    jobs = ("planner",)


@Model.register("gpt2_realizer")
class Gpt2Realizer(Gpt2Model):
    """Writes the reply. Takes the parameters of `Gpt2Model`."""

    default_predictor = "plan_and_realize"
    flag = "--realizer"
    jobs = ("realizer",)
