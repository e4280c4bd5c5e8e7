"""Fine-tunes a chat model on the output of `verner generate` (Naik et al. 2024, section 3.4)."""

import argparse
import time

import torch
from datasets import load_dataset
from transformers import TrainerCallback
from trl import SFTConfig, SFTTrainer


class TimeLimit(TrainerCallback):
    """Ends training on time, and lowers the learning rate so that it reaches zero then."""

    def __init__(self, minutes):
        self.seconds = 60 * minutes
        self.end = time.monotonic() + self.seconds

    def on_step_begin(self, args, state, control, optimizer, **_):
        share_left = max(self.end - time.monotonic(), 0) / self.seconds
        for group in optimizer.param_groups:
            group["lr"] = min(group["lr"], share_left * args.learning_rate)

    def on_step_end(self, args, state, control, **_):
        if time.monotonic() > self.end:
            control.should_training_stop = True


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("data", nargs="+", help="chat JSONL files")
    parser.add_argument("--out", required=True, help="the folder for the tuned model")
    parser.add_argument("--base", default="HuggingFaceTB/SmolLM2-135M-Instruct", help="a name on the Hub, or a folder")
    parser.add_argument("--epochs", type=float, default=1, help="passes over the data")
    parser.add_argument("--minutes", type=float, help="stop and save after this long")
    parser.add_argument("--batch-size", type=int, default=2, help="examples in a step")
    parser.add_argument("--learning-rate", type=float, default=2e-4, help="about 2e-5 suits a model of billions")
    parser.add_argument("--bf16", action="store_true", help="mixed precision, where the hardware has it")
    parser.add_argument("--seed", type=int, default=0, help="decides the order of the examples")
    options = parser.parse_args()

    # Split into prompt and completion, the loss falls on the code alone.
    examples = load_dataset("json", data_files=options.data, split="train").map(
        lambda row: {"prompt": row["messages"][:-1], "completion": row["messages"][-1:]},
        remove_columns="messages",
    )
    on_cpu = not torch.accelerator.is_available()
    trainer = SFTTrainer(
        model=options.base,
        train_dataset=examples,
        callbacks=[TimeLimit(options.minutes)] if options.minutes else [],
        args=SFTConfig(
            output_dir=options.out,
            num_train_epochs=options.epochs,
            per_device_train_batch_size=options.batch_size,
            learning_rate=options.learning_rate,
            warmup_steps=10,
            # Truncation would cut off the reply, which comes last.
            max_length=None,
            model_init_kwargs={"dtype": torch.float32},
            bf16=options.bf16,
            use_cpu=on_cpu,
            activation_checkpointing=not on_cpu,
            seed=options.seed,
            save_strategy="no",
            report_to="none",
        ),
    )
    trainer.train()
    trainer.save_model()


if __name__ == "__main__":
    main()
