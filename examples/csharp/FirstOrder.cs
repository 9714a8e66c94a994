// A receiver for Ghostlap in C#: first-order prediction, shown as it is. docs/plugins.md has the line protocol.
//
//     mcs -out:FirstOrder.exe FirstOrder.cs
//     ghostlap simulate recipe.json --program "my-first-order=mono FirstOrder.exe"
using System;
using System.Globalization;

struct Packet
{
    public double SentAt, ArrivedAt, X, Y, Heading, Vx, Vy;
}

// Put your own algorithm here.
class Receiver
{
    public bool CompensateLatency = true;
    Packet? newest;
    bool isCorrected;

    public void Receive(Packet packet)
    {
        // A packet can be overtaken on its way.
        if (newest.HasValue && packet.SentAt <= newest.Value.SentAt) return;
        isCorrected = newest.HasValue;
        newest = packet;
    }

    // Gives x, y, heading, and 1 for a jump.
    public double[] Step(double time)
    {
        Packet from = newest.Value;
        double age = time - (CompensateLatency ? from.SentAt : from.ArrivedAt);
        double jump = isCorrected ? 1 : 0;
        isCorrected = false;
        return new[] { from.X + from.Vx * age, from.Y + from.Vy * age, from.Heading, jump };
    }
}

static class Program
{
    const string Description =
        "{\"description\": \"First-order prediction, in C#.\", \"memoryless\": true, " +
        "\"parameters\": {\"compensateLatency\": {\"default\": true}}}";

    // Without the invariant culture, many computers would read and write a decimal comma.
    static double Read(string word) => double.Parse(word, NumberStyles.Float, CultureInfo.InvariantCulture);
    static string Write(double value) => value.ToString("G17", CultureInfo.InvariantCulture);

    static void Main()
    {
        var receiver = new Receiver();
        for (string line; (line = Console.ReadLine()) != null;)
        {
            string[] words = line.Split(' ');
            switch (words[0])
            {
                case "describe":
                    Console.WriteLine(Description);
                    break;
                case "start":
                    receiver.CompensateLatency = Array.IndexOf(words, "compensateLatency=true") >= 0;
                    break;
                case "packet":
                    receiver.Receive(new Packet
                    {
                        SentAt = Read(words[1]), ArrivedAt = Read(words[2]),
                        X = Read(words[3]), Y = Read(words[4]), Heading = Read(words[6]),
                        Vx = Read(words[9]), Vy = Read(words[10]),
                    });
                    break;
                case "step":
                    Console.WriteLine(string.Join(" ", Array.ConvertAll(receiver.Step(Read(words[1])), Write)));
                    break;
            }
        }
    }
}
