"""The rules of Baekjoon 16928, and what ojstress can say about its boards."""
