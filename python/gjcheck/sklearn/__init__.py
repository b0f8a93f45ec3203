"""Estimators for scikit-learn."""

from ._ideals import OAVI, OAVIClassifier
from ._sketch import LearnedSketch

__all__ = ["OAVI", "LearnedSketch", "OAVIClassifier"]
