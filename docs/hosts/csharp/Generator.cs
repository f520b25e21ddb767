using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Ggrt
{
    public enum Status { Ok, BadInput, Rejected, Fault, Limit, NoMemory, Cancelled, Paused }

    public sealed class GeneratorException : Exception
    {
        public readonly Status Status;

        internal GeneratorException(Status status, string message) : base(message)
        {
            Status = status;
        }
    }

    /// <summary>A context of ggrt.h, for any grammar. Use it from one thread at a time.</summary>
    public sealed class Generator : SafeHandle
    {
        /// <summary>The native plug-in. On iOS and WebGL it is "__Internal".</summary>
        public const string Library = "maze";

        // Native code keeps only a pointer to the delegate, so this field keeps it alive. IL2CPP
        // can call only a static method, which finds its generator through `self`.
        static readonly StepCallback stepCallback = OnStep;
        GCHandle self;
        ExceptionDispatchInfo thrownInStep;

        /// <summary>Raised with the stage and rule of each step. Subscribe before Begin.</summary>
        public event Action<string, string> Step;

        public Generator(IntPtr grammar) : base(IntPtr.Zero, true)
        {
            SetHandle(ggrt_new(grammar, IntPtr.Zero));
            if (IsInvalid) throw new GeneratorException(Status.NoMemory, "cannot make a context");
            self = GCHandle.Alloc(this, GCHandleType.Weak);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            ggrt_free(handle);
            self.Free();
            return true;
        }

        public void Set(string name, double number) =>
            Check(ggrt_set_number(this, Utf8(name), number));

        /// <summary>Starts a run. Like Advance, returns whether there is more to do.</summary>
        public bool Begin(ulong seed)
        {
            ggrt_on_step(this, Step == null ? null : stepCallback, GCHandle.ToIntPtr(self));
            return Check(ggrt_begin(this, seed)) == Status.Paused;
        }

        public bool Advance(ulong steps) => Check(ggrt_advance(this, steps)) == Status.Paused;

        // Nodes and edges are numbers, which last until the next Set, Begin or Advance.
        public IEnumerable<uint> Nodes()
        {
            for (uint n = ggrt_first_node(this); n != 0; n = ggrt_next_node(this, n))
                yield return n;
        }

        public IEnumerable<uint> Edges()
        {
            for (uint e = ggrt_first_edge(this); e != 0; e = ggrt_next_edge(this, e))
                yield return e;
        }

        public uint From(uint edge) => ggrt_edge_from(this, edge);
        public uint To(uint edge) => ggrt_edge_to(this, edge);
        public string NodeTag(uint node) => Tag(ggrt_node_label(this, node));
        public string EdgeTag(uint edge) => Tag(ggrt_edge_label(this, edge));

        public double NodeNumber(uint node, string key, double otherwise = 0)
        {
            double number = ggrt_field_number(ggrt_node_label(this, node), Utf8(key), otherwise);
            GC.KeepAlive(this); // the label is in this context's memory
            return number;
        }

        public string ToJson() =>
            Text(ggrt_graph_json(this, IntPtr.Zero)) ??
            throw new InvalidOperationException(Text(ggrt_error(this)));

        string Tag(IntPtr label) => Text(ggrt_field_text(label, Utf8("type")));

        Status Check(Status status)
        {
            ExceptionDispatchInfo thrown = thrownInStep;
            thrownInStep = null;
            thrown?.Throw();
            if (status == Status.Ok || status == Status.Paused) return status;
            throw new GeneratorException(status, Text(ggrt_error(this)));
        }

        // An exception must not unwind through C, so it waits for Check.
        [AOT.MonoPInvokeCallback(typeof(StepCallback))]
        static void OnStep(IntPtr user, IntPtr run, IntPtr stage, IntPtr rule)
        {
            var generator = (Generator)GCHandle.FromIntPtr(user).Target;
            try
            {
                generator.Step?.Invoke(generator.Text(stage), generator.Text(rule));
            }
            catch (Exception exception)
            {
                generator.thrownInStep = ExceptionDispatchInfo.Capture(exception);
                ggrt_cancel(run);
            }
        }

        // Text is converted here, since a marshalled `string` is not UTF-8 on Windows, and one that
        // is returned would be freed.
        static byte[] Utf8(string text) => Encoding.UTF8.GetBytes(text + "\0");

        string Text(IntPtr utf8)
        {
            string text = Marshal.PtrToStringUTF8(utf8);
            GC.KeepAlive(this);
            return text;
        }

        const CallingConvention C = CallingConvention.Cdecl;

        [UnmanagedFunctionPointer(C)]
        delegate void StepCallback(IntPtr user, IntPtr run, IntPtr stage, IntPtr rule);

        [DllImport(Library, CallingConvention = C)]
        static extern IntPtr ggrt_new(IntPtr grammar, IntPtr options);
        [DllImport(Library, CallingConvention = C)]
        static extern void ggrt_free(IntPtr run);
        [DllImport(Library, CallingConvention = C)]
        static extern IntPtr ggrt_error(Generator run);
        [DllImport(Library, CallingConvention = C)]
        static extern Status ggrt_set_number(Generator run, byte[] name, double number);
        [DllImport(Library, CallingConvention = C)]
        static extern Status ggrt_begin(Generator run, ulong seed);
        [DllImport(Library, CallingConvention = C)]
        static extern Status ggrt_advance(Generator run, ulong steps);
        [DllImport(Library, CallingConvention = C)]
        static extern void ggrt_cancel(IntPtr run);
        [DllImport(Library, CallingConvention = C)]
        static extern void ggrt_on_step(Generator run, StepCallback callback, IntPtr user);
        [DllImport(Library, CallingConvention = C)]
        static extern uint ggrt_first_node(Generator run);
        [DllImport(Library, CallingConvention = C)]
        static extern uint ggrt_next_node(Generator run, uint node);
        [DllImport(Library, CallingConvention = C)]
        static extern uint ggrt_first_edge(Generator run);
        [DllImport(Library, CallingConvention = C)]
        static extern uint ggrt_next_edge(Generator run, uint edge);
        [DllImport(Library, CallingConvention = C)]
        static extern uint ggrt_edge_from(Generator run, uint edge);
        [DllImport(Library, CallingConvention = C)]
        static extern uint ggrt_edge_to(Generator run, uint edge);
        [DllImport(Library, CallingConvention = C)]
        static extern IntPtr ggrt_node_label(Generator run, uint node);
        [DllImport(Library, CallingConvention = C)]
        static extern IntPtr ggrt_edge_label(Generator run, uint edge);
        [DllImport(Library, CallingConvention = C)]
        static extern double ggrt_field_number(IntPtr record, byte[] key, double otherwise);
        [DllImport(Library, CallingConvention = C)]
        static extern IntPtr ggrt_field_text(IntPtr record, byte[] key);
        [DllImport(Library, CallingConvention = C)]
        static extern IntPtr ggrt_graph_json(Generator run, IntPtr length);
    }
}

#if !UNITY_5_3_OR_NEWER
namespace AOT
{
    /// <summary>Unity's mark for a method that native code calls.</summary>
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type callback) { }
    }
}
#endif
