/** Every change that the coach makes to a learner's files, kept so that it can be undone. */
@NullMarked
package mininetty.coach.history;

import org.jspecify.annotations.NullMarked;
