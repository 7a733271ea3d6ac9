"""Tables, engine set-up, networks, users and the log. The only SQL in the product."""
