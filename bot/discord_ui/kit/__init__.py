"""What the features are built from: replies, controls, text and error reports."""
