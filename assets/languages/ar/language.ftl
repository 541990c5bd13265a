language-name = العربية
decimal-separator = { "." }

metres = { $metres } م
kilometres = { $kilometres } كم
minutes = { $minutes } د

list-comma = { $first }، { $second }
list-and = { $first } و{ $second }
list-sentences = { $first } { $second }
