package mininetty.coach.course;

import java.util.List;

/** Some steps of one chapter, in order: what a STEP or CHAPTER argument stands for. */
public record Selection(Chapter chapter, List<Step> steps) {
    public static Selection all(Chapter chapter) {
        return new Selection(chapter, chapter.steps());
    }
}
