package org.synfp.eval.sample;

import org.synfp.core.FingerPosition;
import org.synfp.core.Recipe;

/** The subject and the finger position of a generated print, whatever its file name. */
public record GeneratedFinger(Recipe recipe, int subject, FingerPosition position) {}
