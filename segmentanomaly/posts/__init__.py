"""Posts that are off topic, or unlike their author's others."""

from segmentanomaly.posts.auditing import audit

__all__ = ["audit"]
