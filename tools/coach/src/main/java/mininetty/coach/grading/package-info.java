/** Runs the course's tests on submissions, and reports to the instructor. */
@NullMarked
package mininetty.coach.grading;

import org.jspecify.annotations.NullMarked;
