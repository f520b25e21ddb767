// Generates a maze a few steps a frame, as a loading screen would, and prints it.
using System;
using System.Globalization;
using System.Linq;
using System.Runtime.InteropServices;
using Ggrt;

static class Game
{
    const ulong StepsPerFrame = 50;

    [DllImport(Generator.Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern IntPtr maze_grammar_address();

    // In Unity this is a coroutine, and the loop's body is `yield return null`.
    static void Load(Generator maze, ulong seed)
    {
        int frame = 0;
        string shown = null;
        maze.Step += (stage, rule) =>
        {
            if (stage != shown) Console.WriteLine($"frame {frame}: {stage}");
            shown = stage;
        };
        for (bool busy = maze.Begin(seed); busy; busy = maze.Advance(StepsPerFrame)) frame++;
    }

    // Cells are at odd places, and the walls or passages between them at even ones.
    static void Print(Generator maze)
    {
        Func<uint, int> x = node => 2 * (int)maze.NodeNumber(node, "x") + 1;
        Func<uint, int> y = node => 2 * (int)maze.NodeNumber(node, "y") + 1;
        int width = maze.Nodes().Max(x) + 2, height = maze.Nodes().Max(y) + 2;
        char[][] rows = Enumerable.Range(0, height)
            .Select(_ => new string('#', width).ToCharArray()).ToArray();
        foreach (uint node in maze.Nodes()) rows[y(node)][x(node)] = Glyph(maze.NodeTag(node));
        foreach (uint edge in maze.Edges())
        {
            uint a = maze.From(edge), b = maze.To(edge);
            rows[(y(a) + y(b)) / 2][(x(a) + x(b)) / 2] = Glyph(maze.EdgeTag(edge));
        }
        foreach (char[] row in rows) Console.WriteLine(row);
    }

    static char Glyph(string tag)
    {
        switch (tag)
        {
            case "entrance": return '@';
            case "exit": return '>';
            case "key": return 'k';
            case "lock": return '+';
            default: return ' ';
        }
    }

    static void Set(Generator maze, string setting)
    {
        string[] parts = setting.Split('=');
        if (parts.Length != 2 || !double.TryParse(
                parts[1], NumberStyles.Float, CultureInfo.InvariantCulture, out double number))
            throw new FormatException($"`{setting}` is not NAME=NUMBER");
        maze.Set(parts[0], number);
    }

    static int Main(string[] arguments)
    {
        if (arguments.Length == 0 || !ulong.TryParse(arguments[0], out ulong seed))
        {
            Console.Error.WriteLine("usage: Game.exe SEED [NAME=NUMBER]...");
            return 2;
        }
        try
        {
            using (var maze = new Generator(maze_grammar_address()))
            {
                maze.Set("picture_cells", 0); // the game draws its own
                foreach (string setting in arguments.Skip(1)) Set(maze, setting);
                Load(maze, seed);
                Print(maze);
            }
            return 0;
        }
        catch (Exception error) when (error is GeneratorException || error is FormatException)
        {
            Console.Error.WriteLine($"error: {error.Message}");
            return 1;
        }
    }
}
