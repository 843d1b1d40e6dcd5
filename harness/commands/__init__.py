"""The logic of each command: a function from a request to a result. Nothing here prints.

Start with stressing/, which holds `stress` and `judge`. The other commands are in contest/ (`test`,
`listen`), corpora/ (`corpus`), exporting/ (`export`), inputs/ (`spec`, `gen`, `validate`,
`explain`), scaffolding/ (`init`) and verifying/ (`verify`). preparing/ and scoring/ hold steps that
several of them share.
"""
