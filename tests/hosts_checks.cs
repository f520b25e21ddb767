// Uses docs/hosts/csharp/Generator.cs in the ways that Game.cs does not, for tests/hosts.py.
using System;
using Ggrt;

static class Checks
{
    static void Finish(Generator maze, ulong stepsPerFrame)
    {
        for (bool busy = maze.Begin(42); busy; busy = maze.Advance(stepsPerFrame))
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        Console.Write(maze.ToJson());
    }

    static void Frames(Generator maze, ulong stepsPerFrame)
    {
        int calls = 0;
        maze.Step += (stage, rule) => calls++;
        Finish(maze, stepsPerFrame);
        Console.WriteLine($"{calls} calls");
    }

    static void Throw(Generator maze)
    {
        int calls = 0;
        maze.Step += (stage, rule) =>
        {
            if (++calls == 3) throw new TimeoutException();
        };
        try { Finish(maze, 1000); }
        catch (TimeoutException) { Console.WriteLine($"caught: step {calls}"); }
        Finish(maze, 1000);
    }

    static void Dispose(Generator maze)
    {
        maze.Begin(42);
        maze.Dispose();
        try { maze.Advance(1); }
        catch (Exception error) { Console.WriteLine(error.GetType().Name); }
    }

    static void Main(string[] arguments)
    {
        using (var maze = new Generator(Game.maze_grammar_address()))
        {
            maze.Set("picture_cells", 0);
            switch (arguments[0])
            {
                case "frames": Frames(maze, ulong.Parse(arguments[1])); break;
                case "throw": Throw(maze); break;
                case "dispose": Dispose(maze); break;
            }
        }
    }
}
