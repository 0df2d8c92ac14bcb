"""Implications, association rules, decision rules and attribute exploration."""
