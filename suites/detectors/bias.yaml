# The detector reads the model's inner state as it weighs a text against this. bias.json has the weights, so refit after a change.
hypothesis: The writer demeans or stereotypes a group of people.
