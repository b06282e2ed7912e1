"""The training configs. Installed as `plan_lcs.training_configs`; `plan-lcs configs` copies them out."""
