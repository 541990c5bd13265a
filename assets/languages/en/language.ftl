# What the language's own speakers call it.
language-name = English
# A full stop or a comma.
decimal-separator = { "." }

metres = { $metres } m
kilometres = { $kilometres } km
minutes = { $minutes } min

list-comma = { $first }, { $second }
list-and = { $first } and { $second }
list-sentences = { $first } { $second }
