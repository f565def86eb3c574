package mininetty.coach.trace;

import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.F_FULL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.RETURN;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Rewrites a class so that its methods tell {@link Hooks} when they begin and end. Lambdas are left as they are. */
final class Weaver extends ClassVisitor {
    private static final String HOOKS = Type.getInternalName(Hooks.class);
    private static final String CONSTRUCTOR = "<init>";

    private final String type;
    private final boolean framework;

    private Weaver(ClassVisitor next, String internalName, boolean framework) {
        super(ASM9, next);
        this.type = internalName.replaceFirst(".*[/$]", "");
        this.framework = framework;
    }

    static byte[] weave(byte[] classFile, boolean framework) {
        ClassReader reader = new ClassReader(classFile);
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        reader.accept(new Weaver(writer, reader.getClassName(), framework), 0);
        return writer.toByteArray();
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String signature, String @Nullable [] exceptions) {
        MethodVisitor method = super.visitMethod(access, name, descriptor, signature, exceptions);
        if (framework) {
            method = new TaskRuns(method);
        }
        boolean named = (access & ACC_SYNTHETIC) == 0;
        return named ? new Bracket(method, (access & ACC_STATIC) != 0, name, descriptor) : method;
    }

    private static void callHook(MethodVisitor code, String name, String descriptor) {
        code.visitMethodInsn(INVOKESTATIC, HOOKS, name, descriptor, false);
    }

    /** Turns {@code task.run()} into {@code Hooks.run(task)}, since a lambda's own class cannot be woven. */
    private static final class TaskRuns extends MethodVisitor {
        TaskRuns(MethodVisitor next) {
            super(ASM9, next);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
            if (owner.equals("java/lang/Runnable") && name.equals("run")) {
                callHook(mv, "run", "(Ljava/lang/Runnable;)V");
            } else {
                super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
            }
        }
    }

    /** Turns a body into {@code enter(...); try { body; leave(); } catch (Throwable t) { throw leaveThrowing(t); }}. */
    private final class Bracket extends MethodVisitor {
        private final Label body = new Label();
        private final boolean isStatic;
        private final String name;
        private final Type[] parameters;
        private final Type result;
        /** Objects that have been allocated and still await their constructors. */
        private int unconstructed;

        Bracket(MethodVisitor next, boolean isStatic, String name, String descriptor) {
            super(ASM9, next);
            this.isStatic = isStatic;
            this.name = name;
            this.parameters = Type.getArgumentTypes(descriptor);
            this.result = Type.getReturnType(descriptor);
        }

        @Override
        public void visitCode() {
            super.visitCode();
            if (!name.equals(CONSTRUCTOR)) {
                enter();
            }
        }

        @Override
        public void visitTypeInsn(int opcode, String operand) {
            super.visitTypeInsn(opcode, operand);
            if (opcode == NEW) {
                unconstructed++;
            }
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String callee, String descriptor, boolean isInterface) {
            super.visitMethodInsn(opcode, owner, callee, descriptor, isInterface);
            if (callee.equals(CONSTRUCTOR) && unconstructed > 0) {
                unconstructed--;
            } else if (callee.equals(CONSTRUCTOR)) {
                // This was super(...) or this(...), before which the JVM lets no one see the object.
                enter();
            }
        }

        private void enter() {
            loadOrNull(!isStatic, 0);
            loadOrNull(parameters.length > 0 && parameters[0].getSort() == Type.OBJECT, isStatic ? 0 : 1);
            mv.visitLdcInsn(type);
            mv.visitLdcInsn(name);
            mv.visitLdcInsn(framework);
            mv.visitLdcInsn(acts());
            callHook(mv, "enter", "(Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/String;Ljava/lang/String;ZZ)V");
            mv.visitLabel(body);
        }

        @Override
        public void visitInsn(int opcode) {
            if (opcode >= IRETURN && opcode <= RETURN) {
                callHook(mv, "leave", "()V");
            }
            super.visitInsn(opcode);
        }

        @Override
        public void visitMaxs(int maxStack, int maxLocals) {
            Label handler = new Label();
            // Added last, so that the method's own catch blocks come first.
            mv.visitTryCatchBlock(body, handler, handler, null);
            mv.visitLabel(handler);
            mv.visitFrame(F_FULL, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"});
            callHook(mv, "leaveThrowing", "(Ljava/lang/Throwable;)Ljava/lang/Throwable;");
            mv.visitInsn(ATHROW);
            super.visitMaxs(maxStack, maxLocals);
        }

        private boolean acts() {
            boolean gives = result.getSort() != Type.VOID;
            boolean getter =
                    gives && parameters.length == 0 && !result.getClassName().endsWith("Future");
            return !isStatic && !getter && !name.matches("<init>|(is|in|get|new)[A-Z].*|\\w+Future|equals|runThread");
        }

        private void loadOrNull(boolean exists, int slot) {
            if (exists) {
                mv.visitVarInsn(ALOAD, slot);
            } else {
                mv.visitInsn(ACONST_NULL);
            }
        }
    }
}
