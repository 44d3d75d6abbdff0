"""An event's standings and bracket, as narrow text and as pictures. Equal data gives equal bytes."""
