"""From stored runs to findings. Nothing here prints or draws."""
