"""numba's compiler, cut down to what kernels need. That about halves the wait for a first answer.

So a kernel has numbers, tuples, records, arrays and loops over ranges, but no closures, `with`,
`try` or expressions on whole arrays.
"""

from typing import Any

from llvmlite import binding as llvm
from numba import types
from numba.core import analysis, codegen, compiler, registry, typed_passes, untyped_passes


class _Library(codegen.JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        """Only enough to shrink a function before it is copied into its callers."""
        module.data_layout = self._codegen._data_layout
        passes = llvm.create_new_module_pass_manager()
        passes.add_sroa_pass()
        passes.add_instruction_combine_pass()
        passes.add_simplify_cfg_pass()
        passes.run(module, self._codegen._pass_builder())


class _StepLibrary(_Library):
    """Code that is only ever linked into a kernel, which is then optimised as a whole."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _KernelLibrary(_Library):
    def _optimize_final_module(self) -> None:
        # A step that nothing else can call is passed only the tables that it uses. It must keep no
        # name, or other code that has the same step would be linked to this changed copy.
        for function in self._final_module.functions:
            if function.linkage == llvm.Linkage.linkonce_odr:
                function.linkage = llvm.Linkage.private
        builder = self._codegen._pass_builder()
        builder.getModulePassManager().run(self._final_module, builder)


def _compiled(state: Any, library: _Library) -> Any:
    def run(*passes: Any) -> None:
        for one in passes:
            one().run_pass(state)

    state.library = library
    run(untyped_passes.TranslateByteCode, untyped_passes.FixupArgs, untyped_passes.IRProcessing)
    analysis.dead_branch_prune(state.func_ir, state.args)
    run(untyped_passes.ReconstructSSA, typed_passes.NopythonTypeInference)
    # Only these passes need the flags. Typing would compare them all for each subscript.
    with compiler.ConfigStack().enter(state.flags):
        run(typed_passes.PreLowerStripPhis, typed_passes.NativeLowering)
    run(typed_passes.NoPythonBackend)
    return state.cr


class KernelCompiler(compiler.Compiler):  # type: ignore[misc]
    def _compile_core(self) -> Any:
        library = _KernelLibrary(self.state.targetctx.codegen(), self.state.func_id.func_qualname)
        library.enable_object_caching()
        return _compiled(self.state, library)


class StepCompiler(compiler.Compiler):  # type: ignore[misc]
    """numba would optimise each step and make machine code of it, at every level of calls."""

    def _compile_core(self) -> Any:
        state = self.state
        state.flags.no_compile = True
        library = _StepLibrary(state.targetctx.codegen(), state.func_id.func_qualname)
        compiled = _compiled(state, library)
        if not state.flags.forceinline:
            library.get_function(compiled.fndesc.mangled_name).add_function_attribute("noinline")
        # numba files a step under its entry point, which must be a built-in function. As Python
        # never calls a step, any will do that is this one's alone.
        name = compiled.fndesc.__sizeof__
        state.targetctx.insert_user_function(name, compiled.fndesc, [library])
        return compiled._replace(entry_point=name)


class Step(registry.CPUDispatcher):  # type: ignore[misc]
    def get_call_template(self, arguments: Any, keywords: Any) -> Any:
        """numba would compile it again for each constant argument. LLVM folds those anyway."""
        return super().get_call_template(tuple(map(types.unliteral, arguments)), keywords)
