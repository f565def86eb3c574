package mininetty.coach.run;

import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import mininetty.coach.source.Fingerprint;

/** Sums up what other code can see of some classes, so that an edit to a method's body recompiles no tests. */
final class Api {
    private Api() {}

    static String of(Iterable<? extends Element> classes) {
        Fingerprint api = new Fingerprint();
        classes.forEach(type -> describe(type, api));
        return api.toString();
    }

    private static void describe(Element element, Fingerprint api) {
        if (element.getModifiers().contains(Modifier.PRIVATE)) {
            return;
        }
        api.add(element).add(element.getKind()).add(element.asType());
        element.getModifiers().stream()
                .filter(modifier -> modifier != Modifier.SYNCHRONIZED)
                .forEach(api::add);
        if (element instanceof TypeElement type) {
            api.add(type.getSuperclass()).add(type.getInterfaces()).add(type.getPermittedSubclasses());
            type.getTypeParameters().forEach(parameter -> api.add(parameter.getBounds()));
            type.getEnclosedElements().forEach(member -> describe(member, api));
        } else if (element instanceof ExecutableElement method) {
            api.add(method.getThrownTypes());
            method.getTypeParameters().forEach(parameter -> api.add(parameter.getBounds()));
        } else if (element instanceof VariableElement field) {
            api.add(String.valueOf(field.getConstantValue()));
        }
    }
}
