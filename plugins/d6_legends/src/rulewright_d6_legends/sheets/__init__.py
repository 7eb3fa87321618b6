"""What a character sheet is: die codes, traits, the lists, and the rules for a new one."""
