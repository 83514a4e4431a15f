"""PyTorch training of the built-in Go network. `scripts/train_go.py` is the command."""
