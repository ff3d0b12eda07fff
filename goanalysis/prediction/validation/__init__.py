"""How often predictions come true: on hidden annotations, and in a later release."""
