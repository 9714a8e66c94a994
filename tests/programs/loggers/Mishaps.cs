// Puts the logger through what a real game does to it. It prints each error.
using System;
using System.Diagnostics;
using System.Globalization;

static class Mishaps
{
    static GhostlapLog.Row RowAt(double time, long car)
    {
        var pose = new GhostlapLog.Pose(1000.5 + 20 * time, 0, 0, 0);
        return new GhostlapLog.Row { Time = time, Car = car, Truth = pose, Replica = pose };
    }

    static void Main()
    {
        CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        using (var log = new GhostlapLog("odd.csv", GhostlapLog.Axes.Godot))
        {
            log.Write(RowAt(0.5, 4000000000));
            log.Write(RowAt(0.5, 4000000000));
            var row = RowAt(1, 4000000000);
            row.Replica = new GhostlapLog.Pose(double.NaN, double.NegativeInfinity, -0.25, 0);
            row.Snapped = true;
            row.Bytes = 1200;
            log.Write(row);
            row.Truth = null;
            try { log.Write(row); } catch (ArgumentException error) { Console.WriteLine(error.Message); }
            log.Dispose();
        }
        try { new GhostlapLog("no folder/log.csv", GhostlapLog.Axes.Map); }
        catch (System.IO.IOException) { Console.WriteLine("The log's file could not be opened."); }

        var crashed = new GhostlapLog("crashed.csv", GhostlapLog.Axes.Map);
        for (int row = 0; row < 16 * 100; row++) crashed.Write(RowAt(row / 16 / 50.0, row % 16));
        Process.GetCurrentProcess().Kill();
    }
}
