"""allennlp-models' SrlBert, trained through adapters."""

from collections import Counter
from typing import Any, Optional

import torch
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.data.dataset_readers.dataset_utils.span_utils import bio_tags_to_spans
from allennlp.models import Model
from allennlp.nn import util
from allennlp_models.structured_prediction.models.srl_bert import SrlBert
from safetensors.torch import load_file
from torch import Tensor, nn
from transformers import BertConfig, BertModel
from transformers.modeling_utils import no_init_weights

from plan_lcs.archives import check_archive_format, start_from
from plan_lcs.nn.adapters import add_adapters, save_trained_weights_only
from plan_lcs.nn.hub import WEIGHTS, base_checksum, base_file
from plan_lcs.roles.tags import best_tags, without_doubtful_spans

MAX_DISTANCE = 24


@Model.register("adapted_srl_bert")
class AdaptedSrlBert(SrlBert):
    """Trains low-rank adapters, the layer norms, the head, and the embeddings that mark the verb.

    Each word piece is also told its distance from the verb. Span F1 is exact-match over words, without the verb's
    own span, and needs no perl.

    # Parameters

    base_model : a BERT model; a name on the Hugging Face hub, or a folder.
    adapter_rank : the rank of the adapter on each linear layer.
    dropout : replaces the base model's dropout.
    pretrained_file : an archive whose weights training starts from. The new archive does not depend on it.
    format_version : the archive format that this config was written for.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        base_model: str,
        adapter_rank: int = 32,
        dropout: float = 0.0,
        pretrained_file: Optional[str] = None,
        format_version: int = 1,
        serialization_dir: Optional[str] = None,
    ) -> None:
        check_archive_format(format_version)
        bert = _frozen_bert(base_model, dropout)
        super().__init__(vocab, bert, srl_eval_path=None, serialization_dir=serialization_dir)
        add_adapters(bert, adapter_rank)
        for name, parameter in bert.named_parameters():
            if "LayerNorm" in name or "token_type" in name:
                parameter.requires_grad_(True)
        self.distance_embeddings = nn.Embedding(2 * MAX_DISTANCE + 1, bert.config.hidden_size)
        nn.init.zeros_(self.distance_embeddings.weight)
        self._transitions = self.get_viterbi_pairwise_potentials()
        self._start_transitions = self.get_start_transitions()
        self._span_counts: Counter[str] = Counter()
        save_trained_weights_only(self, base_model, base_checksum(base_model))
        if pretrained_file:
            start_from(self, pretrained_file)

    def forward(
        self, tokens: TextFieldTensors, verb_indicator: Tensor, metadata: list[Any], tags: Optional[Tensor] = None
    ) -> dict[str, Any]:
        mask = util.get_text_field_mask(tokens)
        pieces = util.get_token_ids_from_text_field_tensors(tokens)
        distance = torch.arange(pieces.size(1), device=pieces.device) - verb_indicator.argmax(1, keepdim=True)
        embedded = self.bert_model.embeddings.word_embeddings(pieces) + self.distance_embeddings(
            distance.clamp(-MAX_DISTANCE, MAX_DISTANCE) + MAX_DISTANCE
        )
        states = self.bert_model(inputs_embeds=embedded, token_type_ids=verb_indicator, attention_mask=mask)[0]
        logits = self.tag_projection_layer(states).float()
        output = {
            "logits": logits,
            "words": [row["words"] for row in metadata],
            "verb": [row["verb"] for row in metadata],
            "wordpiece_offsets": [row["offsets"] for row in metadata],
        }
        if tags is not None:
            output["loss"] = nn.functional.cross_entropy(logits[mask], tags[mask])
            if not self.training:
                self._count_spans(self._word_tags(output), [row["gold_tags"] for row in metadata])
        return output

    def make_output_human_readable(self, output_dict: dict[str, Any]) -> dict[str, Any]:
        return output_dict | {"tags": self._word_tags(output_dict)}

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        counts = self._span_counts
        if reset:
            self._span_counts = Counter()
        if not counts["true"]:
            return {}
        return {
            "precision": counts["right"] / max(1, counts["predicted"]),
            "recall": counts["right"] / counts["true"],
            "f1": 2 * counts["right"] / (counts["predicted"] + counts["true"]),
        }

    def _word_tags(self, output: dict[str, Any]) -> list[list[str]]:
        scores = output["logits"].detach().cpu().log_softmax(-1)
        by_word = [row[offsets] for row, offsets in zip(scores, output["wordpiece_offsets"], strict=True)]
        names = self.vocab.get_index_to_token_vocabulary("labels")
        return [
            without_doubtful_spans([names[tag] for tag in path], row[range(len(path)), path].exp().tolist())
            for row, path in zip(by_word, best_tags(by_word, self._transitions, self._start_transitions), strict=True)
        ]

    def _count_spans(self, predicted_tags: list[list[str]], true_tags: list[list[str]]) -> None:
        for row in zip(predicted_tags, true_tags, strict=True):
            predicted, true = (set(bio_tags_to_spans(tags, ["V"])) for tags in row)
            self._span_counts.update(right=len(predicted & true), predicted=len(predicted), true=len(true))


def _frozen_bert(base_model: str, dropout: float) -> BertModel:
    config = BertConfig.from_json_file(base_file(base_model, "config.json"))
    config.hidden_dropout_prob = config.attention_probs_dropout_prob = dropout
    with no_init_weights():
        bert = BertModel(config, add_pooling_layer=False)
    # The transformers of AllenNLP's own pins cannot read safetensors.
    weights = {
        name.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias"): tensor
        for name, tensor in load_file(base_file(base_model, WEIGHTS)).items()
    }
    for name, parameter in bert.named_parameters():
        parameter.data = weights[name].float()
    return bert.requires_grad_(False)
