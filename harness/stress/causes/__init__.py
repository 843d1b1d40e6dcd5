"""Causes of a failure that its outputs prove, in any language and on any problem."""
