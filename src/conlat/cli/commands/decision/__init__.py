"""The commands on decision contexts."""

from conlat.cli.commands.decision import rules

COMMANDS = [rules.rules, rules.reducts]
