/** What a test run found, and the one screen that says so. */
@NullMarked
package mininetty.kit.report;

import org.jspecify.annotations.NullMarked;
