// Writes a log that Ghostlap can check and show. Copy this one file into your game. docs/loggers.md has notes for Unity.
// It is compiled and tested with Mono, and has not been run inside Unity. MIT licence.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Text;

/// <summary>A row for each car and frame, in the engine's own numbers. Use it from one thread.</summary>
public sealed class GhostlapLog : IDisposable
{
    /// <summary>Unity: metres and degrees. Unreal: centimetres and degrees. Godot and Map: metres and radians.</summary>
    public enum Axes { Map, Unity, Unreal, Godot }

    public struct Point
    {
        public double X, Y, Z;
        public Point(double x, double y, double z) { X = x; Y = y; Z = z; }
    }

    public struct Pose
    {
        public Point Position;
        public double Yaw;
        public Pose(double x, double y, double z, double yaw) { Position = new Point(x, y, z); Yaw = yaw; }
    }

    /// <summary>A server sets Truth, a client sets Replica, and a process that knows both sets both.</summary>
    public struct Row
    {
        /// <summary>In seconds. It is the same for all the cars of a frame.</summary>
        public double Time;
        /// <summary>The same on the server and on the client.</summary>
        public long Car;
        public Pose? Truth, Replica;
        public Point? Camera;
        /// <summary>Whether the replica came here by a snap. If it is never set, Ghostlap finds snaps from the motion.</summary>
        public bool? Snapped;
        /// <summary>What was sent for this car since its last row.</summary>
        public int? Packets, Bytes;
    }

    const int BufferLength = 32 * 1024;

    readonly Axes axes;
    readonly string axesName;
    readonly StreamWriter file;
    readonly StringBuilder buffer = new StringBuilder();
    readonly Dictionary<long, double> lastTimes = new Dictionary<long, double>();
    Row? first;
    double frameTime;

    /// <summary>Replaces any file at that path.</summary>
    public GhostlapLog(string path, Axes axes)
    {
        this.axes = axes;
        axesName = axes.ToString().ToLowerInvariant();
        file = new StreamWriter(path);
    }

    public void Write(Row row)
    {
        if (!row.Truth.HasValue && !row.Replica.HasValue) throw new ArgumentException("A row needs a true car or a replica.");
        if (!first.HasValue) WriteHeader(row);
        else if (!HaveSameColumns(row, first.Value))
            throw new ArgumentException("Every row must set the same of Truth, Replica and Camera as the first.");

        // A paused game draws frames while its clock stands still.
        double lastTime;
        if (lastTimes.TryGetValue(row.Car, out lastTime) && lastTime == row.Time) return;
        lastTimes[row.Car] = row.Time;

        // Only whole frames reach the disk, so a crash leaves a log that can be read.
        if (row.Time != frameTime && buffer.Length >= BufferLength) Flush();
        frameTime = row.Time;

        AddNumber(row.Time);
        AddCount(row.Car);
        AddPose(row.Truth);
        AddPose(row.Replica);
        if (row.Camera.HasValue) AddPoint(row.Camera.Value);
        AddCount(row.Snapped.HasValue ? (row.Snapped.Value ? 1 : 0) : (long?)null);
        AddCount(row.Packets);
        AddCount(row.Bytes);
        buffer.Append(axesName).Append('\n');
    }

    /// <summary>Writes the last rows, and closes the file.</summary>
    public void Dispose()
    {
        using (file) if (buffer.Length > 0) Flush();
    }

    static bool HaveSameColumns(Row one, Row other)
    {
        return one.Truth.HasValue == other.Truth.HasValue
            && one.Replica.HasValue == other.Replica.HasValue
            && one.Camera.HasValue == other.Camera.HasValue;
    }

    void WriteHeader(Row row)
    {
        first = row;
        string length = axes == Axes.Unreal ? "cm" : "m";
        string angle = axes == Axes.Unity || axes == Axes.Unreal ? "deg" : "rad";
        const string point = "{0}_x_{1},{0}_y_{1},{0}_z_{1},";
        const string pose = point + "{0}_heading_{2},";
        buffer.Append("time_s,car,");
        if (row.Truth.HasValue) buffer.AppendFormat(pose, "true", length, angle);
        if (row.Replica.HasValue) buffer.AppendFormat(pose, "replica", length, angle);
        if (row.Camera.HasValue) buffer.AppendFormat(point, "camera", length);
        buffer.Append("jump,packets,bytes,axes\n");
    }

    void AddPose(Pose? pose)
    {
        if (!pose.HasValue) return;
        AddPoint(pose.Value.Position);
        AddNumber(pose.Value.Yaw);
    }

    void AddPoint(Point point)
    {
        AddNumber(point.X);
        AddNumber(point.Y);
        AddNumber(point.Z);
    }

    // The player's own language might write a decimal comma.
    void AddNumber(double value)
    {
        bool isFinite = !double.IsNaN(value) && !double.IsInfinity(value);
        buffer.Append(isFinite ? value.ToString("F6", CultureInfo.InvariantCulture) : "NaN").Append(',');
    }

    void AddCount(long? count)
    {
        if (count.HasValue) buffer.Append(count.Value.ToString(CultureInfo.InvariantCulture));
        buffer.Append(',');
    }

    void Flush()
    {
        string rows = buffer.ToString();
        buffer.Length = 0;
        file.Write(rows);
        file.Flush();
    }
}
