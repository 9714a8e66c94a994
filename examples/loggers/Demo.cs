// A game with no engine, in Unity's axes, to try the logger on. Four cars lap a hilly ring for a minute.
//
//     mcs -out:Demo.exe Demo.cs GhostlapLog.cs
//     mono Demo.exe 20 race.csv                  # 20 updates a second
//     mono Demo.exe 20 client.csv server.csv     # a file for each side, on separate clocks
using System;

static class Demo
{
    const int Cars = 4, FramesPerSecond = 60, Seconds = 60, PacketBytes = 60;
    const double ServerClockAhead = 1000;

    static GhostlapLog.Pose TruePose(int car, double time)
    {
        double angle = 0.3 * time + 0.2 * Math.Sin(0.37 * time + car) - 0.5 * car;
        return new GhostlapLog.Pose(
            100 * Math.Sin(angle), 20 + 5 * Math.Sin(angle), 100 - 100 * Math.Cos(angle), 90 - angle * 180 / Math.PI);
    }

    // The netcode under test: the car carries straight on from its last update.
    static GhostlapLog.Pose ReplicaPose(int car, double sentAt, double time)
    {
        const double instant = 0.001;
        GhostlapLog.Pose sent = TruePose(car, sentAt);
        GhostlapLog.Point from = sent.Position, to = TruePose(car, sentAt + instant).Position;
        double share = (time - sentAt) / instant;
        return new GhostlapLog.Pose(
            from.X + share * (to.X - from.X), from.Y + share * (to.Y - from.Y), from.Z + share * (to.Z - from.Z), sent.Yaw);
    }

    static int Main(string[] args)
    {
        int updatesPerSecond;
        if (args.Length < 2 || !int.TryParse(args[0], out updatesPerSecond) || updatesPerSecond < 1)
        {
            Console.Error.WriteLine("Usage: mono Demo.exe UPDATES_A_SECOND LOG.csv [SERVER.csv]");
            return 2;
        }
        using (var log = new GhostlapLog(args[1], GhostlapLog.Axes.Unity))
        using (var serverLog = args.Length > 2 ? new GhostlapLog(args[2], GhostlapLog.Axes.Unity) : null)
        {
            int framesPerUpdate = Math.Max(1, FramesPerSecond / updatesPerSecond);
            for (int frame = 0; frame <= Seconds * FramesPerSecond; frame++)
            {
                double time = (double)frame / FramesPerSecond;
                double sentAt = (double)(frame - frame % framesPerUpdate) / FramesPerSecond;
                int packets = frame % framesPerUpdate == 0 ? 1 : 0;
                for (int car = 0; car < Cars; car++)
                {
                    var row = new GhostlapLog.Row
                    {
                        Time = time,
                        Car = car,
                        Replica = ReplicaPose(car, sentAt, time),
                        Camera = new GhostlapLog.Point(0, 30, 60),
                        Snapped = packets > 0,
                        Packets = packets,
                        Bytes = packets * PacketBytes,
                    };
                    if (serverLog == null) row.Truth = TruePose(car, time);
                    else serverLog.Write(new GhostlapLog.Row { Time = time + ServerClockAhead, Car = car, Truth = TruePose(car, time) });
                    log.Write(row);
                }
            }
        }
        return 0;
    }
}
