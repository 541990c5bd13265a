language-name = Español
decimal-separator = { "," }

metres = { $metres } m
kilometres = { $kilometres } km
minutes = { $minutes } min

list-comma = { $first }, { $second }
list-and = { $first } y { $second }
list-sentences = { $first } { $second }
