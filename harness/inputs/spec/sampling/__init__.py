"""Makes inputs that obey a spec: a sampler follows a recipe, and a builder repairs its values.

Start at `generator.py`. A case begins as a `Recipe` (`recipe.py`), which gives each column a shape
and a range. The `Sampler` (`sampler.py`) proposes values from it, and the `Builder` (`builder.py`)
repairs them, column by column, until the rules hold.

The modules named `*_recipes.py` make the recipes of the families, by each column's role
(`roles.py`). `tiny.py` needs none, as it enumerates the smallest inputs.

A seed decides a case through the order of its draws from `Dice`. Adding, dropping or moving a draw
changes what existing seeds generate.
"""
