language-name = Deutsch
decimal-separator = { "," }

metres = { $metres } m
kilometres = { $kilometres } km
minutes = { $minutes } Min.

list-comma = { $first }, { $second }
list-and = { $first } und { $second }
list-sentences = { $first } { $second }
