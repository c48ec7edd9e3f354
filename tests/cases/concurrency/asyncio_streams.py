# An asyncio server and client in one program, and work handed to a thread.
import asyncio

async def shout(reader, writer):
    async for line in reader:
        writer.write(line.upper())
        await writer.drain()
    writer.close()

async def main():
    async with await asyncio.start_server(shout, "127.0.0.1", 0) as server:
        reader, writer = await asyncio.open_connection(*server.sockets[0].getsockname())
        writer.write(b"one\ntwo\n")
        writer.write_eof()
        print(await reader.read())
        writer.close()
        await writer.wait_closed()
    print(await asyncio.to_thread(sum, range(10)))

asyncio.run(main())
