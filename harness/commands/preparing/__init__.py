"""The first steps of many commands.

select_problem.py loads the problem, build_settings.py decides how programs are built, and
sanity_checks.py tests the problem's own parts.
"""
