<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- The formatter checks layout; these rules check semantics. -->
<module name="Checker">
  <module name="BeforeExecutionExclusionFileFilter">
    <property name="fileNamePattern" value="module-info\.java$"/>
  </module>
  <module name="FileLength"><property name="max" value="400"/></module>
  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="UnusedImports"/>
    <module name="UnusedLocalVariable"/>
    <module name="NeedBraces"/>
    <module name="EmptyCatchBlock"/>
    <module name="EmptyStatement"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="StringLiteralEquality"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="MultipleVariableDeclarations"/>
    <module name="OneTopLevelClass"/>
    <module name="ModifierOrder"/>
    <module name="UpperEll"/>
    <module name="TypeName"/>
    <module name="MethodName"/>
    <module name="MemberName"/>
    <module name="ParameterName"/>
    <module name="LocalVariableName"/>
    <module name="ConstantName"/>
    <module name="MethodLength"><property name="max" value="70"/></module>
    <module name="TodoComment"><property name="format" value="TODO|FIXME"/></module>
    <module name="RegexpSinglelineJava">
      <property name="id" value="portableMath"/>
      <property name="format" value="\bMath\.(a?sin|a?cos|a?tan|atan2|[a-z]{3}h|exp|expm1|log|log10|log1p|pow|cbrt|hypot|random)\("/>
      <property name="ignoreComments" value="true"/>
      <property name="message" value="The results of Math vary in the last bit by JDK and CPU, which would change the generated pixels: use StrictMath."/>
    </module>
    <module name="SuppressionXpathSingleFilter">
      <property name="id" value="portableMath"/>
      <property name="files" value="src[\\/]test|synfp-eval|synfp-torch|examples[\\/](cli|model-tools|plugin)"/>
    </module>
    <module name="RegexpSinglelineJava">
      <property name="id" value="hostJvm"/>
      <property name="format" value="\bSystem\.(out|err|getLogger)\b|java\.util\.logging|printStackTrace"/>
      <property name="ignoreComments" value="true"/>
      <property name="message" value="A library logs only through SLF4J."/>
    </module>
    <module name="RegexpSinglelineJava">
      <property name="id" value="hostJvm"/>
      <property name="format" value="\.parallel(Stream|Sort|SetAll)?\(|::parallel|commonPool|(supply|run)Async\("/>
      <property name="ignoreComments" value="true"/>
      <property name="message" value="The common pool is shared with the host application and ignores interrupts: use the thread pool of synfp."/>
    </module>
    <module name="RegexpSinglelineJava">
      <property name="id" value="hostJvm"/>
      <property name="format" value="\bSystem\.(exit|set)|\b(ImageIO|Locale|TimeZone)\.set|IIORegistry|deleteOnExit"/>
      <property name="ignoreComments" value="true"/>
      <property name="message" value="A library must not modify global JVM state."/>
    </module>
    <module name="SuppressionXpathSingleFilter">
      <property name="id" value="hostJvm"/>
      <property name="files" value="src[\\/]test|examples[\\/][\w-]+[\\/]src[\\/]main"/>
    </module>
  </module>
</module>
