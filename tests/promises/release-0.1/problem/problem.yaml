format: 1
name: Largest number
time_limit: 1
memory_limit: 128
reference_time_limit: 20
compare: lines
references: [solutions/right.py]
oracle: largest:answer
generators: [largest:FAMILIES, generator.py]
validator: largest:validate
shrinker: largest:simpler
mutator: largest:mutate
mistakes: largest:MISTAKES
explainer: largest:explain
drawing: largest:draw
picture: largest:svg
size: largest:size
