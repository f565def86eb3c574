<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
    <modelVersion>4.0.0</modelVersion>

    <groupId>mininetty</groupId>
    <artifactId>workshop</artifactId>
    <version>1.0</version>
    <packaging>pom</packaging>
    <description>Build a small Netty on plain java.nio, one failing test at a time.</description>

    <modules>
        <module>ch01-eventloop</module>
        <module>ch02-group</module>
        <module>ch03-channel</module>
        <module>ch04-pipeline</module>
        <module>ch05-bootstrap</module>
        <module>solutions/ch01-eventloop</module>
        <module>solutions/ch02-group</module>
        <module>solutions/ch03-channel</module>
        <module>solutions/ch04-pipeline</module>
        <module>solutions/ch05-bootstrap</module>
        <module>solutions</module>
        <module>tools/todo</module>
        <module>tools/kit</module>
        <module>tools/exercises</module>
    </modules>

    <properties>
        <maven.compiler.release>17</maven.compiler.release>
        <maven.compiler.proc>none</maven.compiler.proc>
        <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
        <!-- A chapter builds on the reference layers below it. -Pmine empties this prefix. -->
        <layers.prefix>reference-</layers.prefix>
        <!-- The export lets the kit see which selectors and sockets a test leaves open. -->
        <argLine>-Xmx512m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 --add-exports java.base/sun.nio.ch=ALL-UNNAMED</argLine>
    </properties>

    <dependencyManagement>
        <dependencies>
            <dependency>
                <groupId>org.junit</groupId>
                <artifactId>junit-bom</artifactId>
                <version>6.1.3</version>
                <type>pom</type>
                <scope>import</scope>
            </dependency>
            <dependency>
                <groupId>org.assertj</groupId>
                <artifactId>assertj-core</artifactId>
                <version>3.27.7</version>
            </dependency>
            <dependency>
                <groupId>org.mockito</groupId>
                <artifactId>mockito-core</artifactId>
                <version>5.24.0</version>
            </dependency>
            <dependency>
                <groupId>net.jqwik</groupId>
                <artifactId>jqwik</artifactId>
                <version>1.9.3</version>
            </dependency>
        </dependencies>
    </dependencyManagement>

    <dependencies>
        <dependency>
            <groupId>org.jspecify</groupId>
            <artifactId>jspecify</artifactId>
            <version>1.0.1</version>
            <scope>provided</scope>
        </dependency>
    </dependencies>

    <build>
        <pluginManagement>
            <plugins>
                <plugin>
                    <artifactId>maven-clean-plugin</artifactId>
                    <version>3.5.0</version>
                </plugin>
                <plugin>
                    <artifactId>maven-resources-plugin</artifactId>
                    <version>3.5.0</version>
                </plugin>
                <plugin>
                    <artifactId>maven-compiler-plugin</artifactId>
                    <version>3.16.0</version>
                </plugin>
                <plugin>
                    <artifactId>maven-surefire-plugin</artifactId>
                    <version>3.6.1</version>
                    <configuration>
                        <!-- -Dtest also reaches the modules that are built only as dependencies. -->
                        <failIfNoSpecifiedTests>false</failIfNoSpecifiedTests>
                    </configuration>
                </plugin>
                <plugin>
                    <artifactId>maven-jar-plugin</artifactId>
                    <version>3.5.1</version>
                </plugin>
                <plugin>
                    <artifactId>maven-install-plugin</artifactId>
                    <version>3.1.4</version>
                </plugin>
            </plugins>
        </pluginManagement>
    </build>

    <profiles>
        <profile>
            <id>mine</id>
            <properties>
                <layers.prefix/>
            </properties>
        </profile>
        <profile>
            <id>coach</id>
            <modules>
                <module>tools/coach</module>
            </modules>
        </profile>
    </profiles>
</project>
