"""Training on one machine, distillation and export."""
