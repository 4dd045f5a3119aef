"""`functools.cached_property`, without the lock that makes it slow before Python 3.12."""

import functools
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING or sys.version_info >= (3, 12):
    from functools import cached_property as cached_property
else:

    class cached_property(functools.cached_property):
        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            instance.__dict__[self.attrname] = value = self.func(instance)
            return value
